"""The experiments behind the pages. Each module is one lesson: a script in cells."""
