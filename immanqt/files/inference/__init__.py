"""From cells to a dataset: whatever a format does not declare is worked out here."""
