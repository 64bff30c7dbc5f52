"""The commands that give the figures in docs/figures.md. Each module is one, and explains itself with `--help`."""
