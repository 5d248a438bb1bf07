"""Where a file's bytes are: on disk, inside a zip, or already in memory."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO

from sounding.errors import InputError
from sounding.formats.files.signatures import ZIP_ERRORS
from sounding.formats.limits import MAX_BYTES, MAX_ZIP_MEMBERS, check_count, check_size


@dataclass(frozen=True)
class Place:
    """`path` is as the user gave it, and `absolute` is where a worker in another folder finds it.

    `members` lead into a zip, and a zip within that. `data` stands in for a file that can be read only once.
    """

    path: Path
    absolute: Path
    members: tuple[str, ...] = ()
    data: bytes | None = field(default=None, repr=False)

    @property
    def full_path(self) -> PurePosixPath:
        return PurePosixPath(self.absolute.as_posix(), *self._steps)

    @property
    def name(self) -> str:
        """For messages."""
        name = "/".join([str(self.path), *self._steps])
        return "".join(char if char.isprintable() else "\ufffd" for char in name)

    @property
    def _steps(self) -> list[str]:
        return [member.replace("\\", "/").lstrip("/") for member in self.members]

    def inside(self, member: str) -> "Place":
        return replace(self, members=(*self.members, member))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                file: IO[bytes]
                file = stack.enter_context(self.absolute.open("rb")) if self.data is None else io.BytesIO(self.data)
                for member in self.members:
                    file = stack.enter_context(open_member(stack.enter_context(zipfile.ZipFile(file)), member))
                yield file
        except FileNotFoundError:
            raise InputError("no such file or folder. Check the path.") from None
        except (*ZIP_ERRORS, KeyError) as error:
            if isinstance(error, OSError) and error.strerror:
                raise InputError(f"cannot be read ({error.strerror.lower()}). Check its permissions.") from None
            raise InputError("is in a damaged zip, or one packed in an unusual way. Unpack it first.") from None

    def read(self) -> bytes:
        with self.open() as file:
            data = file.read(MAX_BYTES + 1)
        check_size(len(data))
        return data


def open_member(archive: zipfile.ZipFile, member: str) -> IO[bytes]:
    if archive.getinfo(member).flag_bits & 1:
        raise InputError("is protected by a password. Unpack the zip first.")
    return archive.open(member)


def member_names(archive: zipfile.ZipFile) -> list[str]:
    check_count(len(archive.infolist()), MAX_ZIP_MEMBERS, "files in a zip")
    return sorted({member.filename for member in archive.infolist() if not member.is_dir()})
