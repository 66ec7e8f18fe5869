"""What every part of the window works through: the controller and the worker."""
