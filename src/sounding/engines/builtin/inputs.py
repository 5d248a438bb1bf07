"""How a dialogue and a claim about it are put to the entailment model, in training and in use."""

from math import log
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from sounding.model import Dialogue

RISK_CLAIM = "The patient is at risk."
POSITION_BUCKETS = 256
_FURTHEST_POSITION = 511
# A question is only context for its answer, and a long one comes to the point at its end. A full answer needs less.
_QUESTION_CHARACTERS, _BEFORE_FULL_ANSWER_CHARACTERS = 260, 110
_FULL_ANSWER_WORDS = 30
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")


def symptom_claim(wording: str) -> str:
    return f"Lately the patient is bothered by {wording[:1].lower()}{wording[1:].rstrip('.')}."


def premise(dialogue: Dialogue) -> str:
    parts = []
    for question, answer in zip(dialogue[::2], dialogue[1::2], strict=True):
        kept = _BEFORE_FULL_ANSWER_CHARACTERS if len(answer.split()) >= _FULL_ANSWER_WORDS else _QUESTION_CHARACTERS
        if asked := question[-kept:].split()[len(question) > kept :]:
            parts += ["Doctor:", *asked]
        parts += ["Patient:", *answer.split()]
    return " ".join(parts)


def plain(text: str) -> str:
    """Text as the tokenizers know it. Brackets go, so that a typed "[SEP]" stays a word."""
    text = text.encode(errors="replace").decode().translate(_PLAIN_MARKS).replace("[", "(").replace("]", ")")
    return " ".join(word.lower() if word.isupper() and len(word) > 4 else word for word in text.split(" "))


def load_tokenizer(path: Path | str) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


def token_ids(tokenizer: CompiledTokenizer, dialogue: Dialogue, claim: str) -> list[int]:
    return list(tokenizer.encode((plain(premise(dialogue)), plain(claim))).ids)


def relative_positions(length: int) -> NDArray[np.int64]:
    """DeBERTa's position bucket for each pair of tokens: exact when near, logarithmic when far."""
    steps = np.arange(length)
    distance: NDArray[Any] = steps[:, None] - steps[None, :]
    near = POSITION_BUCKETS // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / log(_FURTHEST_POSITION / near) * (near - 1)) + near
    buckets = np.where(np.abs(distance) <= near, distance, np.sign(distance) * far)
    return np.asarray(np.clip(buckets + POSITION_BUCKETS, 0, 2 * POSITION_BUCKETS - 1), dtype=np.int64)
