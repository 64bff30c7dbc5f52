"""Files, pipes and remote storage: opening them and reading their text."""
