"""The Wayback Machine: its addresses, reading its captures, and asking it to save a corpus's sources."""
