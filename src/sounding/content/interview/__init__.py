"""The interview's fixed wording, and the crisis contacts."""

from functools import cache
from pathlib import Path

from sounding.content.yaml_file import read_text, read_yaml, validated
from sounding.errors import InputError
from sounding.interview.script import Script

MAX_CONTACT_CHARACTERS = 2000

_FOLDER = Path(__file__).parent


@cache
def load_script() -> Script:
    path = _FOLDER / "wording.yaml"
    return validated(Script, read_yaml(path), path)


def load_contacts(path: Path | None = None) -> tuple[str, ...]:
    """A site's crisis contacts, one a line, or the general ones."""
    text = read_text(path or _FOLDER / "contacts.txt")
    if not text.strip() or len(text) > MAX_CONTACT_CHARACTERS:
        raise InputError(f"{path}: write one contact a line, in at most {MAX_CONTACT_CHARACTERS} characters in all.")
    return tuple(line.strip() for line in text.splitlines() if line.strip())
