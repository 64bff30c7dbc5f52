"""Files, folders, pipes and remote storage: finding them, opening them and reading their text."""
