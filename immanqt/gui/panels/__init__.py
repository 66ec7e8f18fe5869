"""The large parts that the window and its tabs are made of."""
