"""The manual. It ships with the program, for the Help menu."""
