"""Rules that turn speech into a note's sentences. Each gives up, so that the words are quoted, when it is unsure."""
