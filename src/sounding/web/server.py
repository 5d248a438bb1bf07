"""Run the app, with the work that goes on behind it."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import Thread

import uvicorn
from filelock import FileLock, Timeout

from sounding.clinic.alerts import webhook
from sounding.clinic.background import repeating
from sounding.clinic.interviews import supervision
from sounding.clinic.jobs import running_jobs
from sounding.clinic.recordings.retention import delete_abandoned_uploads
from sounding.clinic.state import Workspace
from sounding.clinic.visits.following import following_visits
from sounding.errors import SoundingError
from sounding.runs.batch.executor import Executor
from sounding.web.app import create_app


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """Two servers would each take the other's running jobs for abandoned ones."""
    try:
        held = FileLock(folder / "serve.lock", timeout=0, mode=0o600).acquire()
    except Timeout:
        raise SoundingError(
            f"{folder}: another `sounding serve` is using it. Stop that, or give another --data."
        ) from None
    except OSError as error:
        raise SoundingError(f"{folder}: cannot be written ({error.strerror}). Give another --data.") from None
    with held:
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or "no such host").partition(" (")[0]
        raise SoundingError(f"Cannot listen on {host}, port {port}: {cause}. Give another --port or --host.") from None
    # asyncio does this only for sockets that it opens itself. Without it, a response can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def background_work(workspace: Workspace, executor: Executor, webhook_url: str | None) -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(running_jobs(workspace, executor))
        stack.enter_context(repeating("Finishing turns", partial(supervision.follow_through, workspace), 2))
        stack.enter_context(repeating("Ending interviews", partial(supervision.end_abandoned, workspace), 5))
        clear_uploads = partial(delete_abandoned_uploads, workspace.database)
        stack.enter_context(repeating("Deleting abandoned uploads", clear_uploads, 600))
        stack.enter_context(following_visits(workspace))
        if webhook_url:
            deliver = partial(webhook.deliver_due, workspace.database, webhook_url, workspace.url)
            stack.enter_context(repeating("Calling the webhook", deliver, 0.5))
        yield


def warm_up(workspace: Workspace) -> None:
    workspace.warm_up()
    # What is loaded by now stays for good. A full collection would go through it all, and hold up every request.
    gc.freeze()


def serve(workspace: Workspace, listener: socket.socket, announce: Callable[[], None]) -> None:
    """Until Ctrl-C or SIGTERM. There is no access log, because a patient's link is a secret."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    # The form parser logs the bytes that it could not read.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    config = uvicorn.Config(
        create_app(workspace),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=10,
    )
    # uvicorn raises the signal again once it has shut down, which must leave time to close the workers.
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: sys.exit(0))
    warming = Thread(target=warm_up, args=(workspace,), daemon=True)
    warming.start()
    try:
        announce()
        uvicorn.Server(config).run([listener])
    finally:
        # ONNX Runtime aborts if Python exits under it. A wait longer than this is the first download.
        warming.join(timeout=20)
