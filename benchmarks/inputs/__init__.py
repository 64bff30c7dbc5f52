"""Makes inputs of any size from the data sets."""
