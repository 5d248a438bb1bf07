"""Rebuilds the built-in reader's weights. Nothing here is needed at run time."""
