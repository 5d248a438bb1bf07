"""Where a benchmark runs, and where its data is."""

import os
import platform
import re
import sys
from pathlib import Path

# The exit status of a benchmark that lacks its data, as in Automake's tests.
SKIPPED = 77
NEW_INTAKES = Path(__file__).with_name("new_intakes")


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    return f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def eval_data() -> Path:
    folder = os.environ.get("SOUNDING_EVAL_DATA", "")
    if not folder or not Path(folder).is_dir():
        print("Skipped: set SOUNDING_EVAL_DATA to the folder of evaluation data.", file=sys.stderr)
        sys.exit(SKIPPED)
    return Path(folder)
