"""Rank features by one criterion or several."""
