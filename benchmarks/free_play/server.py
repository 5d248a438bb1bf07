"""One interviewer for all the players. It takes one message at a time, so that turns do not slow each other."""

import json
import time
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler, UnixStreamServer
from typing import Any

from pydantic import ValidationError

from benchmarks.free_play.logs import NO_DISORDER, Player, Sent, players
from sounding.content.trees import library
from sounding.errors import InputError, SoundingError
from sounding.frozen import describe_problems
from sounding.interview.state import State
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings, load_settings


class Desk:
    def __init__(self, folder: Path, interviewer: Interviewer) -> None:
        self._folder = folder
        self._interviewer = interviewer
        self._outcomes = {id_: o.name for id_, o in library().outcomes.items() if o.kind != "no_diagnosis"}
        self._outcomes[NO_DISORDER] = "No disorder"

    def reply(self, command: str, **request: Any) -> str:
        if command == "outcomes":
            return "\n".join(f"{id_}: {name}" for id_, name in sorted(self._outcomes.items()))
        try:
            state = self._start(Player(**request)) if command == "start" else self._say(**request)
        except ValidationError as error:
            return f"Not sent. {describe_problems(error)}"
        except SoundingError as error:
            return f"Not sent. {error}"
        return f"{state.reply.say}\n[The interview has ended.]" if state.ended else state.reply.say

    def _start(self, player: Player) -> State:
        if player.patient in players(self._folder):
            raise InputError(f"There is already a patient named {player.patient}. Choose another name.")
        if unknown := {*player.outcome, *player.also} - self._outcomes.keys():
            raise InputError(f"There is no outcome named {min(unknown)}. The outcomes command lists them.")
        player.save(self._folder)
        return self._interviewer.start(player.patient, player.files(self._folder).save)

    def _say(self, patient: str, text: str, **meant: Any) -> State:
        if not (player := players(self._folder).get(patient)):
            raise InputError(f"There is no patient named {patient}. Use the start command first.")
        sent, files = Sent(**meant), player.files(self._folder)
        state = files.load()
        started, cpu_started = time.perf_counter(), time.process_time()
        state = self._interviewer.answer(state, text, files.save)
        took = {"seconds": time.perf_counter() - started, "cpu_seconds": time.process_time() - cpu_started}
        player.model_copy(update={"sent": (*player.sent, sent.model_copy(update=took))}).save(self._folder)
        return state


def serve(folder: Path, address: Path) -> None:
    interviewer = Interviewer(Settings(threads=load_settings().threads), by_link=True)
    interviewer.warm_up()
    desk = Desk(folder, interviewer)

    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            self.wfile.write(desk.reply(**json.loads(self.rfile.readline())).encode())

    class Server(UnixStreamServer):
        request_queue_size = 64

    folder.mkdir(parents=True, exist_ok=True)
    address.unlink(missing_ok=True)
    with Server(str(address), Handler) as server, suppress(KeyboardInterrupt):
        print(f"Ready for players in {folder}.", flush=True)
        server.serve_forever()
