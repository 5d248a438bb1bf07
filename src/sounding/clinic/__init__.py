"""Use cases, and the wiring of engines to agents."""
