"""Measure the interview with patients whom a model plays freely. PLAYER.md tells the model how."""
