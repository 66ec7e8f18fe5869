"""EV, the default score: how surprising a feature's link with the target would be by chance."""
