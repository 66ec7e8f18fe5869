"""Controls and layouts that know nothing of the open work."""
