"""The built-in reader."""

from sounding.errors import ModelUnavailableError
from sounding.model import Reader


def load_reader(threads: int | None = None) -> Reader:
    """The process's one reader. Its models load at first use."""
    raise ModelUnavailableError("The built-in reader's weights are not built.")
