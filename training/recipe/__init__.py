"""The recipe that makes every file in crates/predalign-models/data."""
