"""Work for the executor's tests, in a module that a worker can import."""

import os
import signal

from sounding.errors import InputError


def perform(task):
    if task == "refuse":
        raise InputError("Refused.")
    if task == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if task.startswith("leak"):
        raise ValueError(task)
    return os.getpid()
