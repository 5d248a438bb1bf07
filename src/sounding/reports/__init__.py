"""Results as people and record systems read them."""
