"""Which pages may be sources, and which nugget each one serves."""
