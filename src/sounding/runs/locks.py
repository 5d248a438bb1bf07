"""Keeping a second process away from files that one is writing."""

import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class Lock:
    """A lock file that is gone when it is released. The system releases it if the process dies."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path, timeout=0, mode=0o600)

    def acquire(self) -> bool:
        """False if another holds it. Acquiring it twice is the same as once."""
        if self._lock.is_locked:
            return True
        try:
            self._lock.acquire()
        except Timeout:
            return False
        return True

    def release(self) -> None:
        if not self._lock.is_locked:
            return
        if sys.platform == "win32":
            # Windows cannot delete an open file. The delete also fails if another process has taken the lock since.
            self._lock.release()
            self._delete()
        else:
            # Deleting later could remove a file that another process has just locked.
            self._delete()
            self._lock.release()

    def _delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
