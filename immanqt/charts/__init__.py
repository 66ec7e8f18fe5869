"""Charts as frozen records that draw themselves with matplotlib, without Qt or pyplot."""
