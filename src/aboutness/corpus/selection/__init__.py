"""Which pages may be sources, which nugget each one serves, and how well they support the summary."""
