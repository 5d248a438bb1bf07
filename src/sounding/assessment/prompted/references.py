"""Labelled windows of other transcripts, and the search among them for few-shot examples."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import Field

from sounding.assessment.result import Reference
from sounding.errors import InputError, ModelReplyError, UsageError
from sounding.frozen import Frozen
from sounding.model import Embedder, ModelInfo, Vectors
from sounding.prompting.listing import Listing
from sounding.scale import Item
from sounding.transcript import Transcript

# Embedded with the windows and again with each query, which shows a change of model that its name would hide.
_PROBE = "How have you been sleeping lately?"
_SAME_MODEL_FROM = 0.98
# Shorter lines, such as "Not really.", are common to many interviews.
_TELLING_WORDS = 6
_QWEN_INSTRUCTION = "Instruct: Find interview passages that describe the same symptom\nQuery:"


class ReferenceSource(Frozen):
    """One labelled transcript."""

    id: str
    lines: tuple[str, ...]
    scores: dict[str, int]


class Catalogue(Frozen):
    """All of an index but its vectors. Windows are `size` lines long and `step` lines apart."""

    version: Literal[1] = 1
    embedder: ModelInfo
    instruction: str = ""
    size: int = Field(ge=1)
    step: int = Field(ge=1)
    sources: tuple[ReferenceSource, ...]

    def windows(self) -> list[tuple[ReferenceSource, str]]:
        """The last window of a transcript may be short, so that no line is left out."""
        return [
            (source, "\n".join(source.lines[start : start + self.size]))
            for source in self.sources
            for start in range(0, max(len(source.lines) - self.size, 0) + self.step, self.step)
        ]


@dataclass(frozen=True)
class Index:
    """`vectors` has a row for each of the catalogue's windows."""

    catalogue: Catalogue
    vectors: Vectors
    probe: Vectors

    def query(self, embedder: Embedder, text: str) -> Vectors:
        """The cosine of the text with each window."""
        probe, query = embedder.embed([_PROBE, self.catalogue.instruction + text])
        if probe.shape != self.probe.shape or probe @ self.probe < _SAME_MODEL_FROM:
            raise ModelReplyError(
                f"{embedder.info.spec} is not the embedder that the references were built with. Build them again."
            )
        return np.asarray(self.vectors @ _shortened(query[None], self.vectors.shape[1])[0], np.float32)


@dataclass(frozen=True)
class Example:
    text: str
    reference: Reference


def build_index(
    transcripts: Sequence[Transcript],
    labels: Mapping[str, Mapping[str, int]],
    embedder: Embedder,
    lines: int = 8,
    step: int = 2,
    dimension: int | None = None,
) -> Index:
    """Embed the windows of each transcript that has item scores in `labels`."""
    if not 1 <= step <= lines:
        raise UsageError("The step must be from 1 to the number of lines in a window, or lines would be left out.")
    sources = [
        ReferenceSource(id=t.id, lines=_lines(t), scores=dict(labels[t.id])) for t in transcripts if labels.get(t.id)
    ]
    if not sources:
        raise InputError("No transcript has item scores in the labels. Check that the ids match the files' names.")
    probe = embedder.embed([_PROBE])
    if dimension is not None and not 1 <= dimension <= probe.shape[1]:
        raise UsageError(f"{embedder.info.spec} gives {probe.shape[1]} dimensions. Ask for that many or fewer.")
    instruction = _QWEN_INSTRUCTION if "qwen3-embedding" in embedder.info.spec.lower() else ""
    catalogue = Catalogue(
        embedder=embedder.info, instruction=instruction, size=lines, step=step, sources=tuple(sources)
    )
    vectors = embedder.embed([text for _, text in catalogue.windows()])
    return Index(catalogue, _shortened(vectors, dimension), probe[0])


class Retriever:
    def __init__(self, index: Index, embedder: Embedder, count: int) -> None:
        self.index = index
        self.embedder = embedder
        self._count = count
        self._windows = index.catalogue.windows()

    def has_examples(self, item: Item, assessed: Transcript) -> bool:
        return bool(self._usable(item, assessed))

    def nearest(self, item: Item, evidence: str, assessed: Transcript) -> list[Example]:
        """The windows nearest to the evidence by cosine, each with its own transcript's score for the item."""
        similarity = self.index.query(self.embedder, evidence)
        usable = self._usable(item, assessed)
        rows = [row for row in np.argsort(-similarity, kind="stable") if self._windows[row][0].id in usable]
        examples = []
        for row in rows[: self._count]:
            (source, text), closeness = self._windows[row], round(float(similarity[row]), 3)
            reference = Reference(transcript=source.id, score=source.scores[item.id], similarity=closeness)
            examples.append(Example(text, reference))
        return examples

    def _usable(self, item: Item, assessed: Transcript) -> set[str]:
        """The sources with a score for the item. The assessed transcript is left out, even under another name."""
        lines = _lines(assessed)
        own = _telling(lines)
        usable = set()
        for source, theirs in zip(self.index.catalogue.sources, self._telling_lines, strict=True):
            score = source.scores.get(item.id)
            has_score = score is not None and item.min <= score <= item.max
            mostly_shared = 2 * len(own & theirs) > min(len(own), len(theirs))
            is_same = source.id == assessed.id or source.lines == lines or mostly_shared
            if has_score and not is_same:
                usable.add(source.id)
        return usable

    @cached_property
    def _telling_lines(self) -> list[set[str]]:
        return [_telling(source.lines) for source in self.index.catalogue.sources]


def _lines(transcript: Transcript) -> tuple[str, ...]:
    return tuple(line.said for line in Listing.of(transcript).lines)


def _telling(lines: Sequence[str]) -> set[str]:
    said = (re.findall(r"\w+", line.lower())[1:] for line in lines if line.startswith("Patient:"))
    return {" ".join(words) for words in said if len(words) >= _TELLING_WORDS}


def _shortened(vectors: Vectors, dimension: int | None) -> Vectors:
    cut = vectors[:, :dimension]
    return np.asarray(cut / np.maximum(np.linalg.norm(cut, axis=1, keepdims=True), 1e-12), np.float32)
