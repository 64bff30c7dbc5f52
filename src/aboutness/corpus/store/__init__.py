"""A corpus on disk: its manifest, its files, and the saved progress of a build."""
