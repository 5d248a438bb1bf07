"""Average adapters of which one was trained on from another: `python -m training.average A B`.

The mean is steadier than either: a short run shifts the balance of misses and false alerts towards what it saw.
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from sounding.engines.builtin.heads import ADAPTER


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adapters", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()
    adapters = [load_file(path) for path in options.adapters]
    mean = {name: np.mean([adapter[name] for adapter in adapters], axis=0) for name in adapters[0]}
    with safe_open(options.adapters[0], "numpy") as first:
        save_file(mean, options.out, metadata=first.metadata())
    options.out.chmod(0o644)


if __name__ == "__main__":
    main()
