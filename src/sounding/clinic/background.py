"""Work that the server does between requests."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from sounding.errors import SoundingError

_log = logging.getLogger("sounding")


def log_fault(doing: str, error: BaseException) -> None:
    """Of an exception that is not ours, log the place and not the message, which may hold a patient's words."""
    if isinstance(error, SoundingError):
        return _log.error("%s failed. %s", doing, error)
    _log.error(
        "%s failed with %s at\n%s", doing, type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    )


@contextmanager
def repeating(doing: str, step: Callable[[], object], seconds: float) -> Iterator[None]:
    """Call `step` again and again in a thread. The work to do is in the records, so a step that fails loses none."""
    stopped = Event()

    def repeat() -> None:
        while not stopped.is_set():
            try:
                step()
            except Exception as error:
                log_fault(doing, error)
                stopped.wait(5)
            stopped.wait(seconds)

    thread = Thread(target=repeat, name=doing, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(timeout=5)
