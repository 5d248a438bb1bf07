"""Assessments and interviews without a database: settings, the wiring of engines to agents, and batches."""
