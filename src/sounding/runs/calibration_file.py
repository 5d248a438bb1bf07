"""Load the file that `sounding evaluate calibrate` wrote."""

from collections.abc import Sequence
from pathlib import Path

from sounding.assessment.calibration import STORED_CALIBRATION, Calibration
from sounding.content.yaml_file import read_text
from sounding.errors import InputError, UsageError
from sounding.scale import Scale
from sounding.stored import UnreadableError

CALIBRATION_FILE = "calibration.json"


def load_calibration(place: Path, scales: Sequence[Scale]) -> Calibration:
    """From the file or its folder. It must be for one of these scales."""
    try:
        calibration = STORED_CALIBRATION.load(read_text(place / CALIBRATION_FILE if place.is_dir() else place))
    except UnreadableError:
        raise UsageError(
            f"{place}: is not a calibration, or a newer Sounding made it. Make one with `sounding evaluate calibrate`."
        ) from None
    except InputError as error:
        raise UsageError(str(error)) from None
    if not any(map(calibration.suits, scales)):
        raise UsageError(
            f"{place}: was fitted for another scale, or other items. Add --scale {calibration.scale}, or fit it again."
        )
    return calibration
