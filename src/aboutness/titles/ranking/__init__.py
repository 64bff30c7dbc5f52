"""Barousse's 2011 methods: rank a page's terms, then see how high its title's terms stand."""
