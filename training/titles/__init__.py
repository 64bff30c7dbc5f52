"""Trains the default title scorer on real pages, some of which are given wrong titles."""
