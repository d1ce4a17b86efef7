"""The benchmark's suites. Each `measure` yields a table: its header, then its rows."""
