"""Reading one transcript from its bytes."""

from sounding.errors import InputError
from sounding.formats.discovery import Discovery, Source, find_in_bytes
from sounding.transcript import Transcript


def read_transcript(data: bytes, name: str, patient: str | None = None) -> Transcript:
    """Read any supported layout, or a zip that holds one transcript. `name` gives the id, never the layout.

    Roles are `unknown`, with a warning, where they cannot be told: see `speakers.require_patient`.
    Raises `InputError`, which is an `UnknownPatientError` if `patient` names none of the speakers.
    """
    return only_source(find_in_bytes(data, name), name).load(patient)


def only_source(discovery: Discovery, name: str) -> Source:
    if len(discovery.sources) != 1:
        raise InputError(
            f"{name}: holds {len(discovery.sources)} transcripts. Give one at a time here, or run 'sounding assess' "
            "on it to get a result for each."
        )
    return discovery.sources[0]
