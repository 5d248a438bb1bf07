"""How large an input may be. Each limit is far above any real interview."""

from sounding.errors import InputError

MAX_BYTES = 20_000_000
MAX_WORDS = 200_000
MAX_SPEAKERS = 100
MAX_LINES = 1_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ZIP_MEMBERS = 50_000
MAX_CELLS = 5_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"is over the limit of {MAX_BYTES // 10**6} MB. Divide it into one file for each interview.")


def check_count(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"is over the limit of {limit:,} {unit}. Divide it into smaller files.")
