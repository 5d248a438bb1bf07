"""Measurement-based care: scales that patients fill in, changes of medicine, and the course over time."""
