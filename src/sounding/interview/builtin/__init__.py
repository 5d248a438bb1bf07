"""The two minds on the built-in reader."""
