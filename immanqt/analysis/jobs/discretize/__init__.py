"""Cut numeric features into intervals."""
