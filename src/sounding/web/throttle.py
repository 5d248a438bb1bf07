"""Limits of rate. They are counted in memory, so a restart resets them."""

from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from sounding.clinic.people.credentials import digest
from sounding.clinic.refusals import TooManyError

STAFF_REQUESTS = parse("6000 per minute")
PATIENT_REQUESTS = parse("600 per minute")
PATIENT_MESSAGES = parse("120 per minute")
GUESSES_AT_ACCOUNT = parse("5 per 5 minutes")
GUESSES_FROM_ADDRESS = parse("100 per 5 minutes")


class Throttle:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, limit: RateLimitItem, who: str, what: str = "requests") -> None:
        if not self._limiter.hit(limit, digest(who)):
            seconds = limit.get_expiry()
            wait = "a minute" if seconds == 60 else f"{seconds // 60} minutes"
            raise TooManyError(f"Too many {what}: the limit is {limit.amount} in {wait}. Wait, and try again.", seconds)

    @contextmanager
    def guess(self, account: str, address: str) -> Iterator[None]:
        """Count a password before it is checked, so that guesses sent together count too. A right one clears them."""
        self.count(GUESSES_FROM_ADDRESS, address, "attempts to sign in")
        self.count(GUESSES_AT_ACCOUNT, account, "wrong passwords")
        yield
        self._limiter.clear(GUESSES_AT_ACCOUNT, digest(account))
