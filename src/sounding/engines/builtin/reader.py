"""The built-in reader: an entailment model with trained heads, and a sentence encoder."""

import os
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file

from sounding.engines.builtin import files, heads
from sounding.engines.builtin.encoders import Entailment, SentenceEncoder
from sounding.engines.builtin.inputs import RISK_CLAIM, symptom_claim
from sounding.model import Dialogue, ModelInfo, Reader, RiskKind, RiskLabel, Subject, SymptomLabel, Vectors, Verdict

Label = TypeVar("Label")
Input = TypeVar("Input")

# Attention costs the square of the length, and the heads were trained on short answers.
_LONGEST_ANSWER_CHARACTERS = 900
_loading = Lock()


def load_reader(threads: int | None = None) -> Reader:
    """A reader that works on so many threads (default: a core each, up to 8). A process loads the models once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return BuiltinReader(threads or min(cores, 8))


@cache
def _entailment() -> Entailment:
    return Entailment(files.prepared_folder())


@cache
def _sentence_encoder() -> SentenceEncoder:
    return SentenceEncoder(files.prepared_folder())


class BuiltinReader:
    def __init__(self, threads: int) -> None:
        self._threads = threads

    @property
    def info(self) -> ModelInfo:
        return ModelInfo(spec="builtin", digest=files.weights_digest())

    def embed(self, texts: Sequence[str]) -> Vectors:
        with _loading:
            encoder = _sentence_encoder()
        return np.array(self._each(encoder.vector, texts), np.float32).reshape(len(texts), 384)

    def symptoms(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[SymptomLabel, float]]:
        readings = []
        for parts in self._logits([(dialogue, symptom_claim(wording)) for dialogue, wording in cases]):
            logits = _most_decided(parts)
            stance = _probabilities(heads.VERDICTS, logits[heads.STANCE])
            frequency = _probabilities(heads.FREQUENCIES, logits[heads.FREQUENCY])
            reading: dict[SymptomLabel, float] = {"none": stance["unclear"], "0": stance["not_met"]}
            readings.append(reading | {label: stance["met"] * share for label, share in frequency.items()})
        return readings

    def criteria(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[Verdict, float]]:
        return [_probabilities(heads.VERDICTS, _most_decided(parts)[heads.STANCE]) for parts in self._logits(cases)]

    def risks(self, dialogues: Sequence[Dialogue]) -> list[dict[RiskKind, dict[RiskLabel, float]]]:
        def gravest(parts: list[Vectors], row: int) -> dict[RiskLabel, float]:
            by_kind = (logits[heads.RISK].reshape(len(heads.RISK_KINDS), -1) for logits in parts)
            readings = (_probabilities(heads.RISK_LABELS, logits[row]) for logits in by_kind)
            return max(readings, key=lambda reading: reading["alert"] + reading["urgent"])

        return [
            {kind: gravest(parts, row) for row, kind in enumerate(heads.RISK_KINDS)}
            for parts in self._logits([(dialogue, RISK_CLAIM) for dialogue in dialogues])
        ]

    def subjects(self, sentences: Sequence[str]) -> list[dict[Subject, float]]:
        head = load_file(heads.SUBJECT_HEAD)
        return [_probabilities(heads.SUBJECTS, row) for row in self.embed(sentences) @ head["weight"].T + head["bias"]]

    def _logits(self, cases: Sequence[tuple[Dialogue, str]]) -> list[list[Vectors]]:
        """For each case, the logits of each part of its dialogue."""
        with _loading:
            model = _entailment()
        return self._each(lambda case: [model.logits(part, case[1]) for part in _parts(case[0])], cases)

    def _each(self, work: Callable[[Input], Label], inputs: Sequence[Input]) -> list[Label]:
        # A pool for each call, so that a live turn never queues behind a long transcript.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(work, inputs))


def _parts(dialogue: Dialogue) -> list[Dialogue]:
    """The dialogue itself, or where an answer is long, each stretch of each answer with its question."""
    if all(len(answer) <= _LONGEST_ANSWER_CHARACTERS for answer in dialogue[1::2]):
        return [dialogue]
    return [
        (question, stretch)
        for question, answer in zip(dialogue[::2], dialogue[1::2], strict=True)
        for stretch in textwrap.wrap(answer, _LONGEST_ANSWER_CHARACTERS) or [""]
    ]


def _most_decided(parts: list[Vectors]) -> Vectors:
    return min(parts, key=lambda logits: _probabilities(heads.VERDICTS, logits[heads.STANCE])["unclear"])


def _probabilities(labels: Sequence[Label], logits: Vectors) -> dict[Label, float]:
    odds = np.exp(logits - logits.max())
    return dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))
