"""Label sheets: the item scores that people gave, to compare Sounding's with."""

from sounding.formats.labels.sheet import Label, LabelSheet, read_labels

__all__ = ["Label", "LabelSheet", "read_labels"]
