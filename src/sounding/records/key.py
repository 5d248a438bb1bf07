"""The key that seals patient text. It lives in a file, outside the database."""

import hmac
import os
import secrets
from pathlib import Path
from typing import Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from sounding.errors import InputError, SoundingError

_FORMAT = b"\x01"
_KEY_BYTES = 32
_NONCE_BYTES = 12


class DamagedRecordError(SoundingError):
    """A sealed value does not open with the key that opens the rest."""


class Key:
    """AES-256-GCM, with a fresh nonce for every value."""

    def __init__(self, secret: bytes) -> None:
        self._cipher = AESGCM(hmac.digest(secret, b"seal", "sha256"))
        self._index_secret = hmac.digest(secret, b"index", "sha256")

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            secret = bytes.fromhex(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise InputError(
                f"{path}: the key cannot be read ({error.strerror}), and the records cannot be opened without it. "
                "Put it back, or name it with --key-file. Nothing was changed."
            ) from None
        except ValueError:
            secret = b""
        if len(secret) != _KEY_BYTES:
            raise InputError(f"{path}: is not a Sounding key. Put the original back. Nothing was changed.")
        return cls(secret)

    @classmethod
    def create(cls, path: Path) -> Self:
        """Write a new key, which is whole and on the disk before anything is sealed with it."""
        write_key_file(path, f"{secrets.token_hex(_KEY_BYTES)}\n".encode())
        return cls.read(path)

    def seal(self, plain: bytes) -> bytes:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return _FORMAT + nonce + self._cipher.encrypt(nonce, plain, _FORMAT)

    def open(self, sealed: bytes) -> bytes:
        header, nonce, body = sealed[:1], sealed[1 : 1 + _NONCE_BYTES], sealed[1 + _NONCE_BYTES :]
        try:
            return self._cipher.decrypt(nonce, body, header)
        except (InvalidTag, ValueError):
            raise DamagedRecordError("A record is damaged and cannot be decrypted. Restore a backup.") from None

    def index(self, text: str) -> str:
        """A keyed hash, by which a sealed value can be looked up without being revealed."""
        return hmac.new(self._index_secret, text.encode(), "sha256").hexdigest()

    def lookup(self, name: str) -> str:
        """The index of a name, whatever its letter case."""
        return self.index(name.casefold())

    @property
    def fingerprint(self) -> str:
        return self.index("\0fingerprint")


def next_key_file(key_file: Path) -> Path:
    """Where the new key waits during a change of key."""
    return key_file.with_name(f"{key_file.name}.next")


def write_key_file(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise InputError(f"{path}: the key cannot be written ({error.strerror}). Check the folder.") from None


def _sync_folder(folder: Path) -> None:
    """A file's new name survives a power cut only once its folder is on the disk. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
