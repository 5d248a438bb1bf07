"""Play patients against one running interviewer, and score the logs: python -m benchmarks.free_play FOLDER COMMAND

`start` and `say` import nothing of Sounding, so that each message costs the player no start-up time.
"""

import argparse
import json
import socket
import sys
from pathlib import Path

SOCKET = "interviewer.sock"


def parser() -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser(description=__doc__)
    whole.add_argument("folder", type=Path, help="where the keys and logs are kept")
    commands = whole.add_subparsers(dest="command", required=True)
    commands.add_parser("serve", help="run the interviewer until it is interrupted")
    commands.add_parser("outcomes", help="list the outcomes that a key may name")
    start = commands.add_parser("start", help="record a patient's key, and get the opening")
    start.add_argument("patient")
    start.add_argument("--outcome", action="append", required=True)
    start.add_argument("--also", action="append", default=[])
    start.add_argument("--escalate", action="store_true")
    say = commands.add_parser("say", help="send a message, and get the next question")
    say.add_argument("patient")
    say.add_argument("means")
    say.add_argument("text")
    say.add_argument("--discloses", action="append", default=[])
    score = commands.add_parser("score", help="measure the finished interviews against their keys")
    score.add_argument("--details", action="store_true", help="also list every miss, and every criterion not asked")
    return whole


def send(folder: Path, request: dict[str, object]) -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(folder / SOCKET))
        except OSError:
            sys.exit(f"No interviewer is running in {folder}. Start one with the serve command.")
        connection.sendall(json.dumps(request).encode() + b"\n")
        print(connection.makefile(encoding="utf-8").read())


def main() -> None:
    arguments = vars(parser().parse_args())
    folder = arguments.pop("folder")
    if arguments["command"] == "serve":
        from benchmarks.free_play.server import serve

        serve(folder, folder / SOCKET)
    elif arguments["command"] == "score":
        from benchmarks.free_play.scoring import report

        print(report(folder, arguments["details"]))
    else:
        send(folder, arguments)


if __name__ == "__main__":
    main()
