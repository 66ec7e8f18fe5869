"""One module a format, each with its `Format`, and the registry that lists them."""
