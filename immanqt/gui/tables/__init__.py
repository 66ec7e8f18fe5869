"""Tables that stay fluid at any length."""
