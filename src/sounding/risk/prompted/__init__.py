"""A language model as a second risk detector."""
