"""Scores predalign's output against gold data. It uses no code of the product, and only Python's standard library.

Each module defines its figures, which are percentages unless named otherwise. Its `tally` counts one record, and its
`figures` works from a sum of such counts, so that a set can be resampled without being read again.
"""
