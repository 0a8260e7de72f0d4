"""The judge of edits between two versions."""
