"""Icons, example data and translations."""
