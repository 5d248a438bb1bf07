"""How soon the Live visit page is up to date after a turn, early and late in a long visit.

An acted psychiatric session goes through the app's own routes, database and models. Two minutes around the 5th and
the 50th minute are spoken by synthetic voices into one room microphone, and the rest is typed. Sound is sent as the
page sends it, a second at a time. The benchmark keeps its own clock, and so skips the waits in which nothing runs.
"""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from starlette.testclient import TestClient

from benchmarks.machine import eval_data, hardware
from benchmarks.speech.synthesis import in_a_room, speak
from sounding.clinic.people import credentials
from sounding.clinic.state import Workspace
from sounding.clinic.visits.following import Follower
from sounding.formats.load import read_transcript
from sounding.records.database import Database, Location
from sounding.runs.settings import Settings
from sounding.transcript import Turn, sentence_spans
from sounding.transcription import SAMPLE_RATE
from sounding.web.app import create_app
from sounding.web.server import warm_up

_SESSION = "acted-psychiatric/transcripts/D0423-S1-T01.json"
_URL = "http://127.0.0.1:8321"
_WORDS_A_MINUTE = 150
_SPOKEN_MINUTES = ((4, 6), (49, 51))
# The page learns of new guidance from the answer to its next piece of sound.
_NOTICED_WITHIN_SECONDS = 1

Clock = Callable[[], float]
# The minute of the visit in which a turn began, with the turn or the seconds that it waited.
Timed = tuple[float, Any]


class Visit:
    def __init__(self, workspace: Workspace, client: TestClient, clock: Clock) -> None:
        self._client, self._clock = client, clock
        self._id = self._call("POST", "", json={"source": "room", "consent": True})["id"]
        self._follower = Follower(workspace, self._id)
        self._pieces = 0
        warm_up(workspace)
        workspace.transcriber.load()
        self._follower.step()

    def type(self, turn: Turn) -> float:
        started = self._clock()
        self._call("POST", f"/{self._id}/text", json={"role": turn.role, "text": turn.text})
        self._load_page()
        return self._clock() - started

    def say(self, turns: Sequence[Turn]) -> list[float]:
        """For each turn, the seconds from its last word until the page has it."""
        spoken = speak(turns, {"interviewer": "john", "patient": "ljspeech"})
        samples = (in_a_room(spoken.sound)[0] * 2**15).astype("<i2")
        pieces = np.split(samples, range(SAMPLE_RATE, len(samples), SAMPLE_RATE))
        origin = self._sound().get("seconds", 0)
        ends = [turn.end or 0 for turn in spoken.turns]
        waits: list[float] = []
        now, sent = 0.0, 0
        while len(waits) < len(ends):
            now = max(now, sent + 1) if sent < len(pieces) else now
            started = self._clock()
            for piece in pieces[sent : int(now)]:
                self._call("PUT", f"/{self._id}/sound/{self._pieces}", content=piece.tobytes())
                self._pieces, sent = self._pieces + 1, sent + 1
            if sent == len(pieces):
                self._call("POST", f"/{self._id}/pause")
            self._follower.step()
            sound = self._sound()
            heard = sound["seconds"] - sound["behind_seconds"] - origin
            if finished := [end for end in ends[len(waits) :] if end <= heard]:
                self._load_page()
            now += self._clock() - started
            waits += [now + _NOTICED_WITHIN_SECONDS - end for end in finished]
        self._call("POST", f"/{self._id}/pause")
        for _ in range(2):
            self._follower.step()
        return waits

    def stop(self) -> float:
        started = self._clock()
        self._call("POST", f"/{self._id}/stop")
        while self._follower.step():
            pass
        draft = self._call("GET", f"/{self._id}")["assessment_id"]
        assert self._client.get(f"/api/v1/assessments/{draft}").json()["state"] == "done"
        return self._clock() - started

    def _sound(self) -> Any:
        return self._call("GET", "")[0]["sound"]

    def _load_page(self) -> None:
        self._client.get(f"/visits/{self._id}").raise_for_status()

    def _call(self, method: str, path: str, **body: Any) -> Any:
        return self._client.request(method, f"/api/v1/visits{path}", **body).raise_for_status().json()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="On a busy machine: use one thread, and count CPU time.")
    parser.add_argument("--speak", choices=("some", "all", "none"), default="some", help="`all` takes half an hour.")
    parser.add_argument(
        "--swap", action="store_true", help="Play the first and last ten minutes in each other's place."
    )
    flags = parser.parse_args()
    spoken_minutes = {"some": _SPOKEN_MINUTES, "all": ((0, 60),), "none": ()}[flags.speak]
    settings = Settings(scales=("phq9", "gad7"), threads=1 if flags.cpu else None)
    session = _with_ends_swapped(_session()) if flags.swap else _session()

    def is_spoken(timed: Timed) -> bool:
        return any(start <= timed[0] < end for start, end in spoken_minutes)

    waits: dict[str, list[Timed]] = {"typed": [], "spoken": []}
    with TemporaryDirectory() as folder, Database(Location.of(Path(folder))) as database:
        workspace = Workspace(database, settings, _URL)
        token = credentials.issue_token_by_command(database, credentials.NewToken()).token
        with TestClient(create_app(workspace), _URL, headers={"Authorization": f"Bearer {token}"}) as client:
            visit = Visit(workspace, client, time.process_time if flags.cpu else time.perf_counter)
            for spoken, alike in groupby(session, key=is_spoken):
                stretch = list(alike)
                minutes, turns = zip(*(_in_sentences(stretch) if spoken else stretch), strict=True)
                seconds = visit.say(turns) if spoken else [visit.type(turn) for turn in turns]
                waits["spoken" if spoken else "typed"] += zip(minutes, seconds, strict=True)
            stopping = visit.stop()

    print(f"{len(session)} turns on {hardware()}, in {'CPU seconds of one thread' if flags.cpu else 'seconds'}")
    for kind, timed in waits.items():
        for name, start, end in (("whole visit", 0, 60), ("minutes 0-10", 0, 10), ("minutes 45-55", 45, 55)):
            if seconds := sorted(wait for minute, wait in timed if start <= minute < end):
                median, slow = seconds[len(seconds) // 2], seconds[ceil(0.95 * len(seconds)) - 1]
                print(f"{kind:<7}{name:<15}n {len(seconds):<4} median {median:.2f}  95th percentile {slow:.2f}")
    print(f"from Stop to the draft {stopping:.1f}")


def _in_sentences(stretch: Iterable[Timed]) -> Iterator[Timed]:
    """Two minutes may hold only two turns. A turn could end after any sentence, so each sentence is timed."""
    for minute, turn in stretch:
        for start, end in sentence_spans(turn.text):
            yield minute, turn.model_copy(update={"text": turn.text[start:end]})


def _with_ends_swapped(session: Sequence[Timed]) -> list[Timed]:
    """This tells a turn that is slow for its words from one that is slow for being late."""
    early = [(minute + 45, turn) for minute, turn in session if minute < 10]
    middle = [(minute, turn) for minute, turn in session if 10 <= minute < 45]
    late = [(minute - 45, turn) for minute, turn in session if minute >= 45]
    return [*late, *middle, *early]


def _session() -> list[Timed]:
    path = eval_data() / _SESSION
    timed, words = [], 0
    for turn in read_transcript(path.read_bytes(), path.name, "Speaker 2").turns:
        role = "patient" if turn.role == "patient" else "interviewer"
        timed.append((words / _WORDS_A_MINUTE, turn.model_copy(update={"role": role})))
        words += len(turn.text.split())
    return [(minute, turn) for minute, turn in timed if minute < 55]


if __name__ == "__main__":
    main()
