"""The agents that work with the built-in reader."""
