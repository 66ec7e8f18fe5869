"""Cells, grids and raw tables: what the formats find, and what inference works on."""
