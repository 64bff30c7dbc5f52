"""What is kept of one page: the parts of its title, its headline and its key terms."""
