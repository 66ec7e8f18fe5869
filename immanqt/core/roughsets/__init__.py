"""Rough sets: approximations, the core and reducts."""
