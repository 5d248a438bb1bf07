"""What stands behind the model protocols."""
