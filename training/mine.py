"""Print the unlabelled public lines that the finder most takes for a symptom or a risk: `python -m training.mine`.

Label them in a new file in `data/public`, so that the next weights learn from today's mistakes.
"""

import argparse
from random import Random

import numpy as np

from sounding.engines.builtin.heads import SIGNS
from sounding.engines.builtin.reader import load_reader
from training import public

_FINDINGS = [sign for sign in SIGNS if sign.endswith((".affirmed", ".denied", ".present"))]
_CONTEXT_LINES = 2
# A meeting is many times as long as a visit, and its first part is a fair sample.
_LINES_READ = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=int, default=700, help="how many dialogues to read, drawn at random")
    parser.add_argument("--lines", type=int, default=400, help="how many lines to print")
    options = parser.parse_args()

    reader, dialogues, labelled = load_reader(), public.dialogues(), public.labelled_lines()
    suspects = []
    for name in Random(0).sample(sorted(dialogues), options.dialogues):
        lines = dialogues[name][:_LINES_READ]
        signs = reader.signs(lines)
        strongest = np.max([signs[sign] for sign in _FINDINGS], axis=0)
        for place, line in enumerate(lines):
            if line.voice != "clinician" and (name, place) not in labelled:
                suspects.append((float(strongest[place]), name, place))

    for _, name, place in sorted(suspects, reverse=True)[: options.lines]:
        print(f"## {name}")
        for line in dialogues[name][max(0, place - _CONTEXT_LINES) : place]:
            print(f"   {line.voice}: {line.text}")
        print(f"{place} >{dialogues[name][place].voice}: {dialogues[name][place].text}")


main()
