"""Risk alerts: storing, acknowledging and announcing them."""
