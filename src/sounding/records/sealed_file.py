"""Encrypt a file of any size, a piece at a time.

The file is a heading, the key's fingerprint, and sealed pieces. Each piece holds the file's random id, its own number
and whether it is the last, so a piece that is moved, missing or from another file is noticed.
"""

import secrets
import struct
from itertools import count
from typing import BinaryIO

from sounding.records.key import DamagedRecordError, Key

HEADING = b"Sounding backup 2\n"
_PIECE_BYTES = 1 << 20
_LABEL = struct.Struct(">16sQ?")


class OtherKeyError(Exception):
    """The file was sealed with another key."""


def seal_file(key: Key, plain: BinaryIO, sealed: BinaryIO) -> None:
    sealed.write(HEADING + key.fingerprint.encode())
    file_id = secrets.token_bytes(16)
    for number in count():
        piece = plain.read(_PIECE_BYTES)
        last = len(piece) < _PIECE_BYTES
        sealed.write(key.seal(_LABEL.pack(file_id, number, last) + piece))
        if last:
            return


def open_file(key: Key, sealed: BinaryIO, plain: BinaryIO) -> None:
    """`sealed` has been read as far as the end of its heading."""
    fingerprint = sealed.read(len(key.fingerprint))
    sealed_size = len(key.seal(b"")) + _LABEL.size + _PIECE_BYTES
    first_id = None
    for expected in count():
        try:
            piece = key.open(sealed.read(sealed_size))
        except DamagedRecordError:
            if len(fingerprint) == len(key.fingerprint) and fingerprint != key.fingerprint.encode():
                raise OtherKeyError from None
            raise
        file_id, number, last = _LABEL.unpack_from(piece)
        first_id = first_id or file_id
        if (file_id, number) != (first_id, expected):
            raise DamagedRecordError("The file's pieces are out of order.")
        plain.write(piece[_LABEL.size :])
        if last:
            return
