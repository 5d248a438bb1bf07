"""A stored assessment, from its upload to its signature."""
