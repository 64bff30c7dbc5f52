"""Titles that a person chose for some of a site's pages."""
