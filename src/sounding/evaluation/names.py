"""Check the names that an option was given."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from sounding.errors import UsageError


def check_names(names: Sequence[str], known: Collection[str], what: str) -> None:
    if unknown := [name for name in names if name not in known]:
        choices = get_close_matches(unknown[0], set(known)) or dict.fromkeys(known)
        raise UsageError(f"There is no {what} '{unknown[0]}'. Use {', '.join(choices)}.")
