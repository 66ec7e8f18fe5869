"""Evidence that a ranking is real."""
