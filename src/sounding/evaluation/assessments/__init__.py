"""The first paper: scores, comparisons, retrieval and the judge."""
