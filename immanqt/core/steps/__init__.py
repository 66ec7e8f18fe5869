"""One module a step: `fit(data)` gives a frozen record, whose `apply(data)` works on any rows."""
