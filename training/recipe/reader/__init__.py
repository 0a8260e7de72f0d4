"""The reader: a cross-encoder that reads a sentence together with its evidence."""
