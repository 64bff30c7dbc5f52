"""Rebuilds each table and model that the package ships."""
