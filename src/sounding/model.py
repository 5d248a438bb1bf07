"""What the agents need from a model. `engines` implements these protocols."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from sounding.frozen import Frozen

Reply = TypeVar("Reply")
Vectors = NDArray[np.float32]

# Turns in order, interviewer first and patient last. The first is "" when the patient spoke unprompted.
Dialogue = tuple[str, ...]

SymptomLabel = Literal["none", "0", "1", "2", "3", "present"]
Verdict = Literal["met", "not_met", "unclear"]
RiskKind = Literal["suicide", "self_harm", "violence", "psychosis", "abuse"]
RiskLabel = Literal["none", "alert", "urgent", "history", "other_person", "denied"]
MessageKind = Literal[
    "answer", "correction", "more", "meaning", "skip", "pause", "stop", "withdraw", "question", "volunteered"
]
Subject = Literal["none", "symptom", "biological", "social", "stressor"]


class Usage(Frozen):
    """What a model has been asked to do so far."""

    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0


class ModelInfo(Frozen):
    """Which model answered. `digest` identifies its weights where the engine tells."""

    spec: str
    digest: str | None = None


class Message(Frozen):
    role: Literal["system", "user", "assistant"]
    content: str


class LanguageModel(Protocol):
    """A prompted model whose replies follow a JSON schema."""

    @property
    def info(self) -> ModelInfo: ...

    @property
    def window(self) -> int:
        """Tokens that a prompt and its reply may take together."""

    @property
    def usage(self) -> Usage: ...

    def ask(
        self, messages: Sequence[Message], schema: Mapping[str, Any], parse: Callable[[Any], Reply], max_tokens: int
    ) -> Reply:
        """Return `parse` of the decoded reply.

        A `ValueError` from `parse` leads to a bounded number of re-asks, and then to `ModelReplyError`.
        Every failure is a `ModelError`.
        """


class ReplyStore(Protocol):
    """Completed replies by a hash of their request, so that an interrupted run repeats none."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, reply: str) -> None: ...


class Embedder(Protocol):
    @property
    def info(self) -> ModelInfo: ...

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text."""


class Reader(Embedder, Protocol):
    """Classifies what a patient said. Each answer is a probability for every label. Safe to share between threads."""

    def symptoms(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[SymptomLabel, float]]:
        """Whether, and how often, the patient now has the symptom that the wording describes."""

    def criteria(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[Verdict, float]]:
        """Whether the dialogue shows a criterion, given as a sentence about "the patient", to hold."""

    def risks(self, dialogues: Sequence[Dialogue]) -> list[dict[RiskKind, dict[RiskLabel, float]]]:
        """What the last turn of each dialogue says of each kind of risk."""

    def subjects(self, sentences: Sequence[str]) -> list[dict[Subject, float]]:
        """Which part of a note each sentence belongs in."""
