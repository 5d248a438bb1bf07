"""The conversation loop of `sounding interview`, in the terminal or as JSON lines."""

import json
import signal
import sys
from contextlib import suppress
from functools import reduce
from typing import Protocol

from rich.console import Console
from rich.text import Text

from sounding.decoding import decode
from sounding.errors import InputError, ModelError
from sounding.interview.differential import result_of
from sounding.interview.events import Event
from sounding.interview.state import State
from sounding.runs.interview_files import InterviewFiles
from sounding.runs.interviewer import MAX_MESSAGE_CHARACTERS, Interviewer

_TOO_LONG = f"That message was too long for me to read. Please keep to {MAX_MESSAGE_CHARACTERS:,} characters."
_IF_UNSAFE = "If you need help right now, call your local emergency number."


class Channel(Protocol):
    def show(self, state: State, say: str) -> None: ...

    def listen(self) -> str | None:
        """The patient's next message, or None at the end of input."""


class JsonLines:
    def show(self, state: State, say: str) -> None:
        line = state.reply.model_dump() | {"say": say}
        if state.ended:
            line["result"] = result_of(state).model_dump(mode="json")
        print(json.dumps(line), flush=True)

    def listen(self) -> str | None:
        return _read_line()


class Terminal:
    """The patient sees this screen, so it never shows the result."""

    def __init__(self) -> None:
        self._console = Console()
        self._console.width = min(self._console.width, 100)

    def show(self, state: State, say: str) -> None:
        words = Text("".join(character for character in say if character.isprintable() or character == "\n"))
        words.stylize("bold" if state.status == "escalated" else "cyan")
        self._console.print(Text.assemble("\n", words, "\n"))

    def listen(self) -> str | None:
        while True:
            print("> ", end="", flush=True)
            if (line := _read_line()) != "":
                return line


def _read_line() -> str | None:
    if not (line := sys.stdin.buffer.readline()):
        return None
    return decode(line).text.strip()


class Session:
    def __init__(self, interviewer: Interviewer, files: InterviewFiles, channel: Channel) -> None:
        self._interviewer = interviewer
        self._files = files
        self._channel = channel
        self._unsaved: list[Event] = []
        self.problems: list[str] = []
        self.interrupted = False

    def run(self) -> State:
        """Talk until the interview ends. However it is cut off, it is closed properly and the patient is told."""
        # A closed window is a patient leaving, which matters during the safety follow-up.
        for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
            signal.signal(getattr(signal, name), signal.default_int_handler)
        try:
            self._converse()
        except (KeyboardInterrupt, OSError):
            self.interrupted = True
        except ModelError as error:
            self.problems.append(str(error))
        state = reduce(State.after, self._unsaved, self._files.load())
        state = self._interviewer.leave(state, self._save, model_failed=bool(self.problems))
        if reason := result_of(state).risk.reason:
            self.problems.append(reason)
        with suppress(OSError):
            self._channel.show(state, state.reply.say)
        return state

    def _save(self, event: Event) -> None:
        """A full disk ends the interview, but must not keep crisis wording from the patient."""
        if not self._unsaved:
            try:
                return self._files.save(event)
            except InputError as error:
                self.problems.append(f"The last turn and any alert in it were not saved. See the patient now. {error}")
        self._unsaved.append(event)

    def _converse(self) -> None:
        state = self._interviewer.resume(self._files.load(), self._save)
        notice = ""
        while not state.ended and not self._unsaved:
            self._channel.show(state, f"{notice} {state.reply.say}".strip())
            if (message := self._channel.listen()) is None:
                return
            if len(message) > MAX_MESSAGE_CHARACTERS:
                notice = f"{_TOO_LONG} {_IF_UNSAFE}"
            else:
                notice, state = "", self._interviewer.answer(state, message, self._save)
