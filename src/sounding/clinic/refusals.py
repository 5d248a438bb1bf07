"""Why a use case refuses. The web layer gives each its status code."""

from typing import TypeVar

from sounding.errors import SoundingError

Found = TypeVar("Found")


class NotSignedInError(SoundingError):
    """The credentials are missing, wrong or expired."""


class DeadLinkError(NotSignedInError):
    """A patient's link does not work. `contacts` are the clinic's own, which the patient should still be shown."""

    def __init__(self, message: str, contacts: tuple[str, ...]) -> None:
        super().__init__(message)
        self.contacts = contacts


class ForbiddenError(SoundingError):
    """The caller is known, and may not do this."""


class SecondFactorNeededError(ForbiddenError):
    """The clinic requires a second factor, and the caller has yet to set one up."""


class NotFoundError(SoundingError):
    """There is no such record."""


class ConflictError(SoundingError):
    """The record is not in a state that allows this."""


class TooManyError(SoundingError):
    """A limit of rate was passed."""

    def __init__(self, message: str, wait_seconds: int) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


def found(row: Found | None, what: str) -> Found:
    if row is None:
        raise NotFoundError(f"There is no such {what}. Check the address. It may have been erased.")
    return row
