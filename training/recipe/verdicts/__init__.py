"""The labelled sentences that the reader and the judge learn from."""
