"""Staff accounts, patients and the clinic's own details."""
