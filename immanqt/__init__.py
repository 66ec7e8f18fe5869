"""Rank molecular descriptors and genes by information theory."""

__version__ = "1.0.0"
