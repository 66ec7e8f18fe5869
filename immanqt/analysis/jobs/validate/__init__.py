"""Cross-validate a way of choosing features."""
