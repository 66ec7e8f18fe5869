"""Choose features that work together: relevant, and not copies of one another."""
