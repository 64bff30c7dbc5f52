"""What only the whole site tells: its title template, its links, and which pages share a title."""
