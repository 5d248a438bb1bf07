"""How a dialogue and a claim about it are put to the entailment model, in training and in use."""

from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from sounding.model import Dialogue, Excerpt, SpokenLine, Voice

RISK_CLAIM = "The patient is at risk."
SPEAKERS: dict[Voice, str] = {"clinician": "Doctor:", "patient": "Patient:", "relative": "Relative:"}
POSITION_BUCKETS = 256
_FURTHEST_POSITION = 511
# A question is only context for its answer, and a long one comes to the point at its end. A full answer needs less.
_QUESTION_CHARACTERS, _BEFORE_FULL_ANSWER_CHARACTERS = 260, 110
_FULL_ANSWER_WORDS = 30
# The shorter an exchange, the more it depends on what came before, so context fills it up to a fixed length.
_EXCERPT_WORDS, _FEWEST_CONTEXT_WORDS = 56, 16
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")


def symptom_claim(wording: str) -> str:
    return f"Lately the patient is bothered by {wording[:1].lower()}{wording[1:].rstrip('.')}."


def premise(speech: Dialogue | Excerpt) -> str:
    """The speech as one text, with each speaker named."""
    if not isinstance(speech, Excerpt):
        exchanges = zip(speech[::2], speech[1::2], strict=True)
        return " ".join(_exchange(question, SpokenLine("patient", answer)) for question, answer in exchanges)
    now = _exchange(speech.question, speech.answer)
    context_words = max(_EXCERPT_WORDS - len(now.split()), _FEWEST_CONTEXT_WORDS)
    earlier = _last_words(speech.earlier, context_words)
    return f"Earlier: {earlier} Now: {now}" if earlier else now


def _exchange(question: str, answer: SpokenLine) -> str:
    answered = answer.text.split()
    kept = _BEFORE_FULL_ANSWER_CHARACTERS if len(answered) >= _FULL_ANSWER_WORDS else _QUESTION_CHARACTERS
    asked = question[-kept:].split()
    if len(question) > kept:
        asked = asked[1:]  # The cut may have split the first word.
    if asked:
        asked = [SPEAKERS["clinician"], *asked]
    return " ".join([*asked, SPEAKERS[answer.voice], *answered])


def _last_words(lines: Sequence[SpokenLine], count: int) -> str:
    """The end of what was said, at most `count` words of it."""
    kept: list[str] = []
    for line in reversed(lines):
        if count <= 0:
            break
        words = line.text.split()[-count:]
        kept = [SPEAKERS[line.voice], *words, *kept]
        count -= len(words) + 1
    return " ".join(kept)


def plain(text: str) -> str:
    """Text as the tokenizers know it. Brackets go, so that a typed "[SEP]" stays a word."""
    text = text.encode(errors="replace").decode().translate(_PLAIN_MARKS).replace("[", "(").replace("]", ")")
    return " ".join(word.lower() if word.isupper() and len(word) > 4 else word for word in text.split(" "))


def load_tokenizer(path: Path | str) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


def token_ids(tokenizer: CompiledTokenizer, speech: Dialogue | Excerpt, claim: str) -> list[int]:
    return list(tokenizer.encode((plain(premise(speech)), plain(claim))).ids)


def relative_positions(length: int) -> NDArray[np.int64]:
    """DeBERTa's position bucket for each pair of tokens: exact when near, logarithmic when far."""
    steps = np.arange(length)
    distance: NDArray[Any] = steps[:, None] - steps[None, :]
    near = POSITION_BUCKETS // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / log(_FURTHEST_POSITION / near) * (near - 1)) + near
    buckets = np.where(np.abs(distance) <= near, distance, np.sign(distance) * far)
    return np.asarray(np.clip(buckets + POSITION_BUCKETS, 0, 2 * POSITION_BUCKETS - 1), dtype=np.int64)
