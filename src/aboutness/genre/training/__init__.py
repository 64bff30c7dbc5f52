"""Learns a genre model from labelled pages, with scikit-learn and SciPy."""
