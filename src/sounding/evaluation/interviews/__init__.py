"""The second paper: simulated interviews and adversarial cases."""
