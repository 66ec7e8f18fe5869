"""The computations, in numpy and the standard library alone."""
