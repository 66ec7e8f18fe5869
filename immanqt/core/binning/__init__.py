"""Schemes that turn numbers into states."""
