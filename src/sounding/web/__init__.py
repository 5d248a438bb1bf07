"""The clinic's pages and REST API."""
