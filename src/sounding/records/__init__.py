"""The clinic's database."""
