"""The diagnostic interview as a pure state machine."""
