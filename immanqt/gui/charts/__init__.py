"""Widgets that show charts."""
