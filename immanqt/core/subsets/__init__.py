"""Subsets of features without redundancy."""
