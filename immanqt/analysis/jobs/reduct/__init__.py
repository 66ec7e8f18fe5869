"""Find a reduct, or judge a chosen subset."""
