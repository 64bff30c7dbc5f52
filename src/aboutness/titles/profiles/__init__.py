"""What `train` learns of a site, where it is kept, and which pages it applies to."""
