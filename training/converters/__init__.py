"""Converters from public repositories to the sets of the data folder. They need only git and Python's own library."""
