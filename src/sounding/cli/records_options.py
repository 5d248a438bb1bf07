"""The options that say where the clinic app's records are."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sounding.errors import InputError

if TYPE_CHECKING:
    from sounding.records.database import Location

Data = Annotated[
    Path | None,
    Option(
        metavar="DIR", envvar="SOUNDING_DATA", help="The folder for the records and key. Default: your data folder."
    ),
]
DatabaseUrl = Annotated[
    str | None,
    Option(metavar="URL", envvar="SOUNDING_DATABASE", help="postgresql://USER@HOST/NAME. Default: SQLite in DIR."),
]
KeyFile = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        envvar="SOUNDING_KEY_FILE",
        help="The key that encrypts patient text. Default: DIR/sounding.key.",
    ),
]


def data_folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return (data or user_data_path("sounding")).expanduser().absolute()


def location_of(data: Path | None, database: str | None, key_file: Path | None, create: bool = False) -> "Location":
    from sounding.records.database import Location

    folder = data_folder(data)
    location = Location.of(folder, database, key_file)
    if create:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{folder}: the folder cannot be created ({error.strerror}). Give another --data."
            ) from None
    return location
