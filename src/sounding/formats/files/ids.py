"""A transcript's id, which also names its result files."""

import re
from collections import Counter
from pathlib import PurePosixPath
from unicodedata import normalize

# A cohort's own page is index.html.
_RESERVED = ("index",)
_LONGEST_BYTES = 150
# One interview of several in a file is named as if it were a file with this extension, in a folder of that name.
PART = ".interview"


def id_of(name: str) -> str:
    """The file's stem; `300` for DAIC-WOZ's `300_TRANSCRIPT.csv`."""
    stem = PurePosixPath(name.replace("\\", "/")).stem
    return safe_id(re.sub(r"^(\d+)_transcript$", r"\1", stem, flags=re.I))


def distinct_ids(paths: list[PurePosixPath]) -> list[str]:
    """Ids that differ even where letter case is ignored: by folder, then by extension, then by number."""
    ids = [id_of(path.name) for path in paths]
    namesakes: dict[str, list[int]] = {}
    for index, id_ in enumerate(ids):
        namesakes.setdefault(id_.casefold(), []).append(index)
    taken = {key for key, group in namesakes.items() if len(group) == 1} | set(_RESERVED)
    copies: Counter[str] = Counter()
    for key, group in namesakes.items():
        if len(group) == 1 and key not in _RESERVED:
            continue
        longer = _longer_ids([paths[index] for index in group], needs_folder=key in _RESERVED)
        for index, wanted in zip(group, longer, strict=True):
            ids[index] = wanted
            while ids[index].casefold() in taken:
                copies[wanted] += 1
                ids[index] = f"{wanted}_{copies[wanted] + 1}"
            taken.add(ids[index].casefold())
    return ids


def _longer_ids(namesakes: list[PurePosixPath], needs_folder: bool) -> list[str]:
    folders = Counter(path.parent for path in namesakes)
    depth = _telling_depth(list(folders)) if len(folders) > 1 or needs_folder else 0
    ids = []
    for path in namesakes:
        parts = [part.removesuffix(".zip") for part in path.parent.parts[-depth:]] if depth else []
        parts.append(id_of(path.name))
        if folders[path.parent] > 1 and path.suffix not in ("", PART):
            parts.append(path.suffix.lstrip("."))
        ids.append(safe_id("_".join(parts)))
    return ids


def _telling_depth(folders: list[PurePosixPath]) -> int:
    """How many enclosing folders it takes to tell these apart."""
    deepest = max(len(folder.parts) for folder in folders)
    distinct = (depth for depth in range(1, deepest) if len({f.parts[-depth:] for f in folders}) == len(folders))
    return next(distinct, deepest)


def safe_id(text: str) -> str:
    """The text as a file name that every system allows."""
    text = "".join(char if char.isprintable() and char not in '/\\:*?"<>|' else "_" for char in normalize("NFC", text))
    return text.encode()[:_LONGEST_BYTES].decode(errors="ignore").strip(". ") or "transcript"


def match_ids(transcript_ids: list[str], sheet_ids: list[str]) -> dict[str, str]:
    """The sheet's id for each transcript: the same text or, if that is unambiguous, the same but for letter case.

    Ids are text, so 007 is not 7.
    """
    exact = set(sheet_ids)
    folded = Counter(id_.casefold() for id_ in sheet_ids)
    spelled = {id_.casefold(): id_ for id_ in sheet_ids if folded[id_.casefold()] == 1}
    return {
        id_: id_ if id_ in exact else spelled[id_.casefold()]
        for id_ in transcript_ids
        if id_ in exact or id_.casefold() in spelled
    }
