"""Several label sheets as one, as DAIC-WOZ's train and dev sheets must be."""

from collections.abc import Sequence
from pathlib import Path

from sounding.errors import InputError
from sounding.formats.labels import Label, LabelSheet, read_labels
from sounding.scale import Scale

UNKNOWN_GENDER = "not given"


def merged_labels(paths: Sequence[Path], scale: Scale) -> LabelSheet:
    labels: dict[str, Label] = {}
    warnings: list[str] = []
    for path in paths:
        sheet = read_labels(path, scale)
        warnings += (f"{path.name}: {warning}" for warning in sheet.warnings)
        for id_, label in sheet.labels.items():
            if labels.setdefault(id_, label) != label:
                raise InputError(f"{path}: {id_} has other labels in an earlier sheet. Keep one of the two rows.")
    return LabelSheet(labels=labels, warnings=tuple(warnings))


def gender_of(label: Label) -> str:
    """As the sheet writes it, since sheets differ on what 0 and 1 mean."""
    return label.gender or UNKNOWN_GENDER
