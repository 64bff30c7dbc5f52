"""Where each kind of file holds a title, and how a new one is spelt there."""
