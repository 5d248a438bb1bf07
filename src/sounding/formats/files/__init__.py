"""Where a file is, what kind it is, and its text, rows or paragraphs."""
