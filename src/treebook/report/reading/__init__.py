"""From a file as people save it to a tidy table, or to a message that names the fault."""
