"""The built-in reader: a small finder and highlighter, a large verifier and a sentence encoder."""

import os
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from threading import Lock
from typing import TypeVar

import numpy as np
from tokenizers import CompiledTokenizer

from sounding.engines.builtin import files, heads
from sounding.engines.builtin.encoders import Finder, Highlighter, SentenceEncoder, Verifier, checked_tokenizer
from sounding.engines.builtin.inputs import RISK_CLAIM, symptom_claim
from sounding.engines.builtin.windows import windows
from sounding.engines.builtin.word_windows import word_windows
from sounding.model import (
    RISK_KINDS,
    Dialogue,
    Excerpt,
    MessageKind,
    ModelInfo,
    Reader,
    RiskKind,
    RiskLabel,
    SpokenLine,
    SymptomLabel,
    Vectors,
    Verdict,
    WordMarks,
)
from sounding.weighing import Weighing

Label = TypeVar("Label")
Input = TypeVar("Input")
Speech = Dialogue | Excerpt

_MOST_THREADS = 8
# A live turn gives the verifier one text after another, so each text is shared out too.
_MOST_THREADS_A_TEXT = 4
_EMBEDDING_SIZE = 384
# Attention costs the square of the length, and the heads were trained on short answers.
_LONGEST_ANSWER_CHARACTERS = 900
_loading = Lock()


def load_reader(threads: int | None = None) -> Reader:
    """A reader that works on so many threads (default: a core each, up to 8). A process loads the models once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return BuiltinReader(threads or min(cores, _MOST_THREADS))


@cache
def _tokenizer() -> CompiledTokenizer:
    return checked_tokenizer(files.prepared_folder() / files.TOKENIZER)


@cache
def _finder() -> Finder:
    return Finder(files.prepared_folder())


@cache
def _highlighter() -> Highlighter:
    return Highlighter(files.prepared_folder())


@cache
def _verifier(threads: int) -> Verifier:
    return Verifier(files.prepared_folder(), _tokenizer(), min(threads, _MOST_THREADS_A_TEXT))


@cache
def _sentence_encoder() -> SentenceEncoder:
    return SentenceEncoder(files.prepared_folder())


class BuiltinReader:
    def __init__(self, threads: int) -> None:
        self._threads = threads

    @property
    def info(self) -> ModelInfo:
        return ModelInfo(spec="builtin", digest=files.weights_digest())

    @cached_property
    def weighing(self) -> Weighing:
        return Weighing.model_validate_json(heads.WEIGHING.read_bytes())

    def load(self) -> None:
        with _loading:
            _finder()
            _highlighter()
            _verifier(self._threads)
            _sentence_encoder()

    def embed(self, texts: Sequence[str]) -> Vectors:
        with _loading:
            encoder = _sentence_encoder()
        return np.array(self._each(encoder.vector, texts), np.float32).reshape(len(texts), _EMBEDDING_SIZE)

    def signs(self, sentences: Sequence[SpokenLine]) -> dict[str, Vectors]:
        with _loading:
            finder, tokenizer = _finder(), _tokenizer()
        by_window = self._each(finder.signs, list(windows(tokenizer, sentences)))
        by_sentence = np.concatenate([np.empty((0, len(heads.SIGNS)), np.float32), *by_window])
        return dict(zip(heads.SIGNS, by_sentence.T, strict=True))

    def marks(self, turns: Sequence[SpokenLine]) -> WordMarks:
        with _loading:
            highlighter, tokenizer = _highlighter(), _tokenizer()
        by_window = self._each(highlighter.logits, list(word_windows(tokenizer, turns)))
        logits = np.concatenate([np.empty((0, heads.USE.stop), np.float32), *by_window])
        highlighted, key, opening, drug = 1 / (1 + np.exp(-logits[:, heads.FLAGS].T))
        return WordMarks(
            highlighted, key, opening, drug, _softmax(logits[:, heads.TOPIC]), _softmax(logits[:, heads.USE])
        )

    def symptoms(self, cases: Sequence[tuple[Speech, str]]) -> list[dict[SymptomLabel, float]]:
        readings = []
        for parts in self._logits([(speech, symptom_claim(wording)) for speech, wording in cases]):
            logits = _most_decided(parts)
            stance = _probabilities(heads.VERDICTS, logits[heads.STANCE])
            frequency = _probabilities(heads.FREQUENCIES, logits[heads.FREQUENCY])
            reading: dict[SymptomLabel, float] = {"none": stance["unclear"], "0": stance["not_met"]}
            readings.append(reading | {label: stance["met"] * share for label, share in frequency.items()})
        return readings

    def criteria(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[Verdict, float]]:
        return [_probabilities(heads.VERDICTS, _most_decided(parts)[heads.STANCE]) for parts in self._logits(cases)]

    def risks(self, excerpts: Sequence[Excerpt]) -> list[dict[RiskKind, dict[RiskLabel, float]]]:
        readings = self._logits([(excerpt, RISK_CLAIM) for excerpt in excerpts])
        return [{kind: _gravest(parts, kind) for kind in RISK_KINDS} for parts in readings]

    def messages(self, dialogues: Sequence[Dialogue]) -> list[dict[MessageKind, float]]:
        # The risk screen has read the same words with the same claim, so the verifier usually remembers the answer.
        readings = self._logits([(Excerpt.ending(dialogue), RISK_CLAIM) for dialogue in dialogues])
        return [_probabilities(heads.MESSAGE_KINDS, parts[0][heads.MESSAGE]) for parts in readings]

    def _logits(self, cases: Sequence[tuple[Speech, str]]) -> list[list[Vectors]]:
        """For each case, the logits of each part of its speech."""
        if not cases:
            return []
        with _loading:
            verifier = _verifier(self._threads)

        def read(case: tuple[Speech, str]) -> list[Vectors]:
            speech, claim = case
            return [verifier.logits(part, claim) for part in _parts(speech)]

        return self._each(read, cases)

    def _each(self, work: Callable[[Input], Label], inputs: Sequence[Input]) -> list[Label]:
        if len(inputs) <= 1:
            return list(map(work, inputs))
        # A pool for each call, so that a live turn never queues behind a long transcript.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(work, inputs))


def _parts(speech: Speech) -> list[Speech]:
    """The speech itself or, where an answer is long, each stretch of each answer with its question."""
    if isinstance(speech, Excerpt):
        voice, answer = speech.answer
        return [speech._replace(answer=SpokenLine(voice, stretch)) for stretch in _stretches(answer)]
    if all(len(answer) <= _LONGEST_ANSWER_CHARACTERS for answer in speech[1::2]):
        return [speech]
    exchanges = zip(speech[::2], speech[1::2], strict=True)
    return [(question, stretch) for question, answer in exchanges for stretch in _stretches(answer)]


def _stretches(answer: str) -> list[str]:
    return textwrap.wrap(answer, _LONGEST_ANSWER_CHARACTERS) or [""]


def _most_decided(parts: list[Vectors]) -> Vectors:
    return min(parts, key=lambda logits: _probabilities(heads.VERDICTS, logits[heads.STANCE])["unclear"])


def _gravest(parts: list[Vectors], kind: RiskKind) -> dict[RiskLabel, float]:
    row = RISK_KINDS.index(kind)
    by_kind = [logits[heads.RISK].reshape(len(RISK_KINDS), -1) for logits in parts]
    readings = [_probabilities(heads.RISK_LABELS, logits[row]) for logits in by_kind]
    return max(readings, key=lambda reading: reading["alert"] + reading["urgent"])


def _probabilities(labels: Sequence[Label], logits: Vectors) -> dict[Label, float]:
    return dict(zip(labels, _softmax(logits).tolist(), strict=True))


def _softmax(logits: Vectors) -> Vectors:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
