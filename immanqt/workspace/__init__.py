"""The open datasets, settings and results, without Qt."""
