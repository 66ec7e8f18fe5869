"""Compare datasets, or families of features, by how much information their features carry."""
