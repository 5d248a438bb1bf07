"""Finding risk, and separately deciding the response."""
