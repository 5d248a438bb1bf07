"""A count of tokens that needs no tokenizer."""

# English speech takes about four bytes a token. Counting high keeps a prompt inside a window that is cut silently.
_BYTES_A_TOKEN = 3.3


def estimate_tokens(text: str) -> int:
    return int(len(text.encode(errors="replace")) / _BYTES_A_TOKEN) + 1
