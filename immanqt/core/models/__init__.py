"""One module a learner: `fit` gives a model, which can `predict(inputs)`."""
