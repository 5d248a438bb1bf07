"""From sound to a report, with the real models. Each test hears a few seconds, and one hears the whole example."""

import io
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import sounding
from benchmarks.speech.example import SCRIPT
from benchmarks.speech.measures import word_scores
from benchmarks.speech.synthesis import save
from sounding.engines.speech.whisper import Whisper
from sounding.errors import InputError, UsageError
from sounding.formats.load import read_transcript
from sounding.formats.recordings.decoding import SoundFile
from sounding.runs.recordings import transcribe
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines
from sounding.transcription import SAMPLE_RATE


class Store(dict):
    put = dict.__setitem__


def heard(*paths, **options):
    files = [SoundFile(path.name, io.BytesIO(path.read_bytes())) for path in paths]
    return transcribe(files, Engines(Settings()).transcriber, **options)


@pytest.fixture
def windows(monkeypatch):
    """The seconds of each stretch of sound that Whisper is given in this process."""
    given, encode = [], Whisper.encode

    def counting(self, samples, *window):
        given.append(len(samples) / SAMPLE_RATE)
        return encode(self, samples, *window)

    monkeypatch.setattr(Whisper, "encode", counting)
    return given


def test_from_sound_to_report_and_not_twice(run_sounding, tmp_path, example, windows):
    done = run_sounding("assess", example, "--scale", "phq9")
    out = tmp_path / "sounding-results"
    result = sounding.load_result(out / "visit.json")
    assert done.returncode == 0 and "Transcribing" in done.stderr
    scores = word_scores(read_transcript(SCRIPT.encode(), "script").turns, result.transcript)
    assert scores.wrong <= 0.08 and scores.right_speaker >= 0.95
    assert not result.recording.voices_unclear
    (alert,) = result.risk.alerts
    start, end = result.transcript.stretch_of(alert.quotes[0])
    assert alert.kind == "suicide" and 19 < start < 21 and 22 < end < 24.5
    assert "would not wake up" in (out / "visit.html").read_text()

    renamed = shutil.copy(example, tmp_path / "renamed.m4a")
    (outcome,) = sounding.assess_all(renamed, out, scales="gad7", patient="Speaker 1")
    assert sounding.load_result(outcome.result).turns[0].role == "patient" and not windows
    shown = json.loads(run_sounding("transcript", example, "--json").stdout)
    assert shown["turns"] == result.model_dump(mode="json")["turns"]


def test_a_stopped_transcription_goes_on_where_it_was(tmp_path, speech, windows):
    first, second = speech[:, : int(3.7 * SAMPLE_RATE)], speech[:, int(9.7 * SAMPLE_RATE) : int(15.8 * SAMPLE_RATE)]
    file, store = save(tmp_path / "visit.flac", [first, np.zeros((1, 28 * SAMPLE_RATE)), second]), Store()

    def stop_after_a_piece(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        heard(file, store=store, progress=stop_after_a_piece)
    windows.clear()
    turns = heard(file, store=store).turns
    assert len(windows) == 1 and "your mood" in turns[0].text and "every night" in turns[-1].text
    assert turns[-1].end == pytest.approx(37.5, abs=1)


def test_a_channel_for_each_person_gives_the_speakers_and_no_echo(tmp_path, speech):
    sound = speech[:, : int(9.7 * SAMPLE_RATE)]
    asks = np.arange(sound.shape[1]) < 3.7 * SAMPLE_RATE
    stereo = np.concatenate([sound * np.where(asks, 0.15, 1), sound * np.where(asks, 1, 0.15)])
    whole = save(tmp_path / "visit.wav", [stereo, 0 * stereo], channels=2)
    whole.write_bytes(whole.read_bytes()[: whole.stat().st_size * 6 // 10])
    transcript = heard(whole)
    question, answer = transcript.turns
    assert (question.speaker, answer.speaker, answer.role) == ("Speaker 2", "Speaker 1", "patient")
    assert question.text.endswith("two weeks?") and "nearly every day" in answer.text
    assert "cut off" in transcript.warnings[0]


def chords():
    times = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    notes = [
        sum(np.sin(2 * np.pi * root * ratio * times) for ratio in (1, 1.26, 1.5, 2, 3)) * np.exp(-3 * times)
        for root in (262, 349, 392, 220) * 4
    ]
    return np.concatenate(notes)[None] / 8


@pytest.mark.parametrize(
    "sound",
    [np.zeros((1, 8 * SAMPLE_RATE)), np.random.default_rng(0).normal(0, 0.05, (1, 8 * SAMPLE_RATE)), chords()],
    ids=["silence", "noise", "music"],
)
def test_no_words_are_invented(tmp_path, sound):
    with pytest.raises(InputError, match="holds no speech"):
        heard(save(tmp_path / "visit.wav", [sound]))


@pytest.mark.parametrize(("name", "message"), [("spanish.ogg", "not in English"), ("babble.ogg", "holds no speech")])
def test_other_sounds_of_speech_are_not_turned_into_english(name, message):
    with pytest.raises(InputError, match=message):
        heard(Path(__file__).with_name(name))


def test_a_wrong_model_or_number_of_voices_is_a_usage_error(example, tmp_path):
    for settings in ({"speech_model": "large"}, {"speech_model": str(tmp_path)}, {"voices": 0}):
        with pytest.raises(UsageError):
            sounding.assess(example, **settings)
