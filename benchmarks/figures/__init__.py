"""Runs predalign and its peers on the data sets, scores them with `scoring`, and prints the tables of the docs."""
