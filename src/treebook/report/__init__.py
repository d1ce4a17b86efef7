"""`treebook report`: the project milestone on the reader's own table."""
