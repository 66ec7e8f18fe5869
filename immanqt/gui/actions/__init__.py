"""Opening and writing files, with the questions that go with them."""
