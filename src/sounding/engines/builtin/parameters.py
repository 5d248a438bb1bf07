"""A network's parameters: our own trained ones, over those of the published model that the verifier adapts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

Array = NDArray[Any]

_WORDS = "embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8192


class Parameters:
    """Where two of `ours` hold the same parameter, the later one counts."""

    def __init__(self, ours: Sequence[Path], published: Path) -> None:
        self._ours = {name: array for path in ours for name, array in load_file(path).items()}
        self._published_file = published

    @property
    def depth(self) -> int:
        return sum(name.endswith("query_proj.peak") for name in self._ours)

    def weight(self, name: str) -> Array:
        if name not in self._ours:
            return self._published(name).astype(np.float32)
        # The finder's matrices are stored in eight bits, with a step for each row.
        step = self._ours.get(f"{name}.step", 1)
        return np.asarray(self._ours[name].astype(np.float32) * step)

    def adapted_weight(self, layer: str) -> Array:
        """A linear layer's weight, with its low-rank change if it has one."""
        weight = self.weight(f"{layer}.weight")
        if f"{layer}.up" in self._ours:
            weight += self.weight(f"{layer}.up") @ self.weight(f"{layer}.down")
        return weight

    def word_vectors(self) -> Array:
        """The finder stores only its common words, and projects the others from the verifier's table."""
        published = self._published(_WORDS)
        if "vocabulary.common" not in self._ours:
            return published
        projection = self.weight("vocabulary.projection")
        blocks = np.array_split(published, len(published) // _ROWS_AT_ONCE)
        table = np.concatenate([(block.astype(np.float32) @ projection).astype(np.float16) for block in blocks])
        table[self._ours["vocabulary.ids"]] = self.weight("vocabulary.common")
        return table

    def _published(self, name: str) -> Array:
        stored_name = name if name.startswith("pooler.") else f"deberta.{name}"
        # Opened for each tensor, so that the whole file is never in memory at once.
        with safe_open(self._published_file, "numpy") as stored:
            return np.asarray(stored.get_tensor(stored_name))
