"""Accuracy of the built-in reader and risk screen, beside a keyword baseline."""
