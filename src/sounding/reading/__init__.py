"""One reading of a transcript, which the risk screen, the scorer, the note and the guide share."""
