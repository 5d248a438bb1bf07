"""The two minds, and the paper's baselines, on a language model."""
