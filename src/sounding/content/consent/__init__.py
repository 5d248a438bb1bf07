"""What a patient agrees to."""

from functools import cache
from pathlib import Path

from sounding.content.yaml_file import read_yaml, validated
from sounding.frozen import Frozen


class Consent(Frozen):
    watched: str
    unwatched: str
    always: tuple[str, ...]
    remote: str
    study: str

    def points(self, watched: bool, remote: bool, study: bool) -> tuple[str, ...]:
        """Whether anyone is watching comes first."""
        return (
            self.watched if watched else self.unwatched,
            *self.always,
            *[self.remote] * remote,
            *[self.study] * study,
        )


@cache
def load_consent() -> Consent:
    path = Path(__file__).with_name("consent.yaml")
    return validated(Consent, read_yaml(path), path)
