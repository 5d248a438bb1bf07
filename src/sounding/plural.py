"""Counts in messages."""


def counted(count: int, noun: str) -> str:
    """Such as "1 turn" or "2 turns"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
