"""Finds where a page's title was written: in the file that a generator built the page from, or in the page itself."""
