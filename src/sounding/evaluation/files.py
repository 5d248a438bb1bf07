"""The files that an experiment keeps, so that it can be stopped and go on."""

import os
from pathlib import Path
from tempfile import mkstemp
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sounding.errors import InputError

Stored = TypeVar("Stored", bound=BaseModel)


def save(path: Path, content: str | bytes) -> None:
    """Write a whole file or none of it, readable by its owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = mkstemp(dir=path.parent, prefix=".")
        with os.fdopen(handle, "wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
        Path(draft).replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another --out.") from None


def stored(path: Path, kind: type[Stored]) -> Stored | None:
    """What an earlier run left there, if it is whole."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
