"""Errors whose message names the cause and the remedy, and never holds a patient's words."""

import sys


class SoundingError(Exception):
    """Anything that is shown to the user as a message, without a traceback."""


class UsageError(SoundingError):
    """An option or setting is wrong. Exit status 2."""


class InputError(SoundingError):
    """A file or text cannot be used."""


class ModelError(SoundingError):
    """A model gave no usable answer."""


class ModelUnavailableError(ModelError):
    """The model could not be reached or loaded."""


class ModelReplyError(ModelError):
    """The model answered, but its reply was invalid, cut off, empty or a refusal."""


class ContextOverflowError(ModelError):
    """The prompt does not fit the model's window."""


def missing_extra(extra: str, purpose: str) -> UsageError:
    """The error for an optional dependency that is not installed."""
    # This very interpreter already has Sounding, so its pip adds the extra alone, with or without a clone.
    command = f'{sys.executable} -m pip install "sounding[{extra}]"'
    return UsageError(f"{purpose} needs the '{extra}' extra. Run: {command}")
