"""Inviting a patient to an interview, holding it and following it."""
