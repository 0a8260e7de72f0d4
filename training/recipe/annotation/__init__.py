"""The small networks of annotation: coreference, and which predicates are events."""
