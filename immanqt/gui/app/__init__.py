"""The application: its start, the main window and the menus."""
