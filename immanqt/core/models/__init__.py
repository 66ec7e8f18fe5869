"""One module a learner: `fit(inputs, classes)` gives a model, which can `predict(inputs)`."""
