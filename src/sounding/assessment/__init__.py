"""The four agents that assess a transcript."""
