"""What the agents need from a model. `engines` implements these protocols."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from sounding.frozen import Frozen
from sounding.weighing import Weighing

Reply = TypeVar("Reply")
Vectors = NDArray[np.float32]

# Turns in order, interviewer first and patient last. The first is "" when the patient spoke unprompted.
Dialogue = tuple[str, ...]

SymptomLabel = Literal["none", "0", "1", "2", "3", "present"]
Verdict = Literal["met", "not_met", "unclear"]
RiskKind = Literal["suicide", "self_harm", "violence", "psychosis", "abuse"]
RISK_KINDS: tuple[RiskKind, ...] = get_args(RiskKind)
RiskLabel = Literal["none", "alert", "urgent", "history", "other_person", "denied", "evasive"]
MessageKind = Literal[
    "answer", "correction", "more", "meaning", "skip", "pause", "stop", "withdraw", "question", "volunteered"
]
Heading = Literal[
    "presenting_complaint",
    "present_illness",
    "psychiatric_history",
    "medical_history",
    "medicines",
    "substance_use",
    "family_history",
    "social_history",
    "mental_status",
    "risk",
    "assessment",
    "plan",
]
Voice = Literal["clinician", "patient", "relative"]


class SpokenLine(NamedTuple):
    """Some words, and who said them."""

    voice: Voice
    text: str


class Excerpt(NamedTuple):
    """An answer to be read, with its question ("" if it has none). `earlier` is context, and is not itself read."""

    question: str
    answer: SpokenLine
    earlier: tuple[SpokenLine, ...] = ()

    @property
    def lines(self) -> tuple[SpokenLine, ...]:
        asked = (SpokenLine("clinician", self.question),) if self.question else ()
        return (*self.earlier, *asked, self.answer)

    @classmethod
    def last_of(cls, exchanges: Sequence[tuple[str, SpokenLine]]) -> "Excerpt":
        """The last of these questions and answers, with the rest as its context."""
        *before, (question, answer) = exchanges
        earlier: list[SpokenLine] = []
        for asked, answered in before:
            earlier += cls(asked, answered).lines
        return cls(question, answer, tuple(earlier))

    @classmethod
    def ending(cls, dialogue: Dialogue) -> "Excerpt":
        """The last answer of a dialogue, with the rest as its context."""
        *before, question, answer = dialogue
        earlier = [
            SpokenLine("patient" if place % 2 else "clinician", text) for place, text in enumerate(before) if text
        ]
        return cls(question, SpokenLine("patient", answer), tuple(earlier))


class WordMarks(NamedTuple):
    """Probabilities for each word of a conversation: that a note needs it, that it is part of a key fact, that it opens
    a fact, and that it names a drug. `topics` has a column for each of `TOPICS`, and `uses` for each of `DRUG_USES`.
    """

    highlighted: Vectors
    key: Vectors
    opening: Vectors
    drug: Vectors
    topics: Vectors
    uses: Vectors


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


class Reader(Embedder, Hashable, Protocol):
    """Classifies what was said. Safe to share between threads.

    `signs` and `marks` ask small, quick models. The rest ask the large one, and give a probability for every label.
    """

    @property
    def weighing(self) -> Weighing:
        """The thresholds and coefficients that go with these weights."""

    def load(self) -> None:
        """Load and check every network now, and not at its first use."""

    def signs(self, sentences: Sequence[SpokenLine]) -> dict[str, Vectors]:
        """For each sign that `reading.signs` names, its log odds in each sentence of a conversation."""

    def marks(self, turns: Sequence[SpokenLine]) -> WordMarks:
        """What each word, as white space parts them, means for a note."""

    def symptoms(self, cases: Sequence[tuple[Dialogue | Excerpt, str]]) -> list[dict[SymptomLabel, float]]:
        """Whether, and how often, the patient now has the symptom that the wording describes."""

    def criteria(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[Verdict, float]]:
        """Whether the dialogue shows a criterion, given as a sentence about "the patient", to hold."""

    def risks(self, excerpts: Sequence[Excerpt]) -> list[dict[RiskKind, dict[RiskLabel, float]]]:
        """What each answer says of each kind of risk to the patient."""

    def messages(self, dialogues: Sequence[Dialogue]) -> list[dict[MessageKind, float]]:
        """What the patient is doing in the last message of each chat."""
