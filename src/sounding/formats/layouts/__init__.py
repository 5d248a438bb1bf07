"""A reader for each layout of transcript, and the parts that they share."""
