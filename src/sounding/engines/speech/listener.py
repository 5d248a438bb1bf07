"""Transcribe sound as it arrives, a piece at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from pydantic import ValidationError

from sounding.engines.speech.crosstalk import without_crosstalk
from sounding.engines.speech.phrases import Phrase, Timbres, divide
from sounding.engines.speech.pieces import LIVE, LeftOut, Pace, Piece, end_of_piece, warnings_about
from sounding.engines.speech.recognition import recognise
from sounding.engines.speech.segmentation import Activity, Segmenter, Span
from sounding.engines.speech.spectra import FRAME, FRAMES_A_SECOND, Floats
from sounding.engines.speech.voices import sort_voices
from sounding.engines.speech.whisper import WINDOW_FRAMES, FramedWord, Whisper
from sounding.transcript import Turn
from sounding.transcription import Heard, PieceStore, Sound

# New phrases are sorted with so many before them, so that the last minute of a visit costs no more than the tenth.
_RECENT_PHRASES = 200
_LINKED_PHRASES = 6
_RETRY_FRAMES = FRAMES_A_SECOND


@dataclass
class Shelf:
    """One recording's place in a store."""

    store: PieceStore | None
    key: str
    _count: int = field(default=0, init=False)

    def stored(self) -> Iterator[Piece]:
        """The pieces so far. A damaged one is transcribed again, with all that follows it."""
        while self.store is not None and (stored := self.store.get(f"{self.key}/{self._count}")):
            try:
                piece = Piece.model_validate_json(stored)
            except ValidationError:
                return
            self._count += 1
            yield piece

    def add(self, piece: Piece) -> None:
        if self.store is not None:
            self.store.put(f"{self.key}/{self._count}", piece.model_dump_json())
        self._count += 1


class PieceListener:
    def __init__(
        self,
        whisper: Whisper,
        segmenter: Segmenter,
        channels: Sequence[str],
        voices: int | None,
        pace: Pace,
        shelf: Shelf,
    ) -> None:
        self._whisper, self._segmenter = whisper, segmenter
        self._channels, self._voices, self._pace, self._shelf = channels, voices, pace, shelf
        self._phrases: list[Phrase] = []
        self._left_out: list[LeftOut] = []
        self._done = 0
        # The first `_context` frames of this sound are already transcribed.
        self._sound = np.zeros((max(1, len(channels)), 0), np.float32)
        self._context = 0
        self._next_look = pace.shortest if pace is LIVE else pace.longest
        for piece in shelf.stored():
            self._keep(piece)

    @property
    def done_samples(self) -> int:
        return self._done * FRAME

    def hear(self, sound: Sound) -> list[Turn]:
        self._sound = np.concatenate([self._sound, np.atleast_2d(sound)], axis=1, dtype=np.float32)
        known = len(self._phrases)
        while self._waiting >= self._next_look:
            self._take_piece(is_last=False)
        return self._turns_since(known)

    def flush(self) -> list[Turn]:
        known = len(self._phrases)
        if self._waiting:
            self._take_piece(is_last=True)
        return self._turns_since(known)

    def heard(self) -> Heard:
        labels, is_clear = [phrase.voice for phrase in self._phrases], True
        if not self._channels:
            sorting = sort_voices(self._phrases, self._voices)
            # Nobody has seen a file's first names, so its voices are simply numbered as they appear.
            labels = _renumbered(sorting.labels.tolist(), self._phrases if self._pace is LIVE else [])
            is_clear = sorting.is_clear
        return Heard(
            turns=tuple(phrase.turn(self._name(label)) for phrase, label in zip(self._phrases, labels, strict=True)),
            seconds=self._done / FRAMES_A_SECOND,
            voices_unclear=not is_clear,
            warnings=warnings_about(self._left_out),
            not_english=any(stretch.fault == "not_english" for stretch in self._left_out),
        )

    @property
    def _waiting(self) -> int:
        return int(self._sound.shape[1]) // FRAME - self._context

    def _take_piece(self, is_last: bool) -> None:
        frames = min(self._waiting, WINDOW_FRAMES)
        sound = without_crosstalk(self._sound[:, : (self._context + frames) * FRAME])
        activities = [self._segmenter.activity(channel) for channel in sound]
        speech = np.any([activity.speech[self._context :] for activity in activities], axis=0)
        end = frames if is_last else end_of_piece(sound[:, self._context * FRAME :].sum(axis=0), speech, self._pace)
        if end is None:
            self._next_look = frames + _RETRY_FRAMES
            return

        piece = self._transcribed(sound[:, : (self._context + end) * FRAME], activities)
        self._shelf.add(piece)
        self._keep(piece)
        context = min(self._context + end, self._pace.context)
        self._sound = self._sound[:, (self._context + end - context) * FRAME :]
        self._context = context
        self._next_look = self._pace.shortest if self._pace is LIVE else self._pace.longest

    def _transcribed(self, sound: Sound, activities: Sequence[Activity]) -> Piece:
        """Frames here count from the start of `sound`, which is frame `origin` of the recording."""
        origin, frames = self._done - self._context, sound.shape[1] // FRAME
        phrases: list[Phrase] = []
        left_out: list[LeftOut] = []
        for channel, (samples, activity) in enumerate(zip(sound, activities, strict=True)):
            speech = activity.speech[self._context : frames]
            recognised = recognise(self._whisper, samples[self._context * FRAME :], speech, self._pace.window)
            left_out += [
                LeftOut(fault, self._done + start, self._done + end) for fault, start, end in recognised.left_out
            ]
            runs = divide(_shifted(recognised.words, self._context), activity)
            found = [Phrase(words=_shifted(run, origin), voice=channel) for run in runs]
            phrases += found if self._channels else self._with_voices(found, samples, activity, origin)
        phrases.sort(key=lambda phrase: phrase.span[0])
        return Piece(end=origin + frames, phrases=tuple(phrases), left_out=tuple(left_out))

    def _with_voices(self, found: list[Phrase], samples: Floats, activity: Activity, origin: int) -> list[Phrase]:
        if not found:
            return []

        def span(phrase: Phrase) -> Span:
            return phrase.span[0] - origin, phrase.span[1] - origin

        recent = self._phrases[-_RECENT_PHRASES:]
        timbres = Timbres(samples, activity.speech)
        phrases = list(recent)
        for phrase in found:
            earlier = enumerate(reversed(phrases[-_LINKED_PHRASES:]), 1)
            links = {back: round(activity.sameness(span(other), span(phrase)), 2) for back, other in earlier}
            phrases.append(Phrase(words=phrase.words, timbre=timbres.of(span(phrase)), links=links))

        labels = _renumbered(sort_voices(phrases, self._voices).labels.tolist(), recent)
        labelled = zip(phrases[len(recent) :], labels[len(recent) :], strict=True)
        return [phrase.model_copy(update={"voice": label}) for phrase, label in labelled]

    def _keep(self, piece: Piece) -> None:
        self._phrases += piece.phrases
        self._left_out += piece.left_out
        self._done = piece.end

    def _turns_since(self, known: int) -> list[Turn]:
        return [phrase.turn(self._name(phrase.voice)) for phrase in self._phrases[known:]]

    def _name(self, voice: int) -> str:
        return self._channels[voice] if self._channels else f"Speaker {voice + 1}"


def _shifted(words: Sequence[FramedWord], frames: int) -> tuple[FramedWord, ...]:
    return tuple(word._replace(start=word.start + frames, end=word.end + frames) for word in words)


def _renumbered(labels: list[int], named: Sequence[Phrase]) -> list[int]:
    """Give each voice the number that most of its words had among the first phrases, or else the next free one."""
    shared: Counter[tuple[int, int]] = Counter()
    for label, phrase in zip(labels, named, strict=False):
        shared[label, phrase.voice] += len(phrase.words)
    numbers: dict[int, int] = {}
    for (label, number), _ in shared.most_common():
        if number not in numbers.values():
            numbers.setdefault(label, number)
    for label in dict.fromkeys(labels):
        numbers.setdefault(label, next(number for number in count() if number not in numbers.values()))
    return [numbers[label] for label in labels]
