"""DeBERTa's encoder, written lean enough to train on a CPU. The finder and the verifier are both built on it."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from sounding.engines.builtin.inputs import relative_positions

HEAD_SIZE = 64
QUERY, KEY, VALUE = (f"attention.self.{part}_proj" for part in ("query", "key", "value"))
PROJECTIONS = (QUERY, KEY, VALUE, "attention.output.dense", "intermediate.dense", "output.dense")
Weights = dict[str, Tensor]
# Takes a linear layer's name, its input and its output, and gives the output to go on with.
Hook = Callable[[str, Tensor, Tensor], Tensor]


def published_weights(model: str, revision: str) -> Weights:
    stored = load_file(hf_hub_download(model, "model.safetensors", revision=revision))
    return {name.removeprefix("deberta."): weight for name, weight in stored.items()}


def layer_names(weights: Weights) -> list[str]:
    depth = sum(name.endswith(f"{QUERY}.weight") for name in weights)
    return [f"encoder.layer.{number}" for number in range(depth)]


def position_tables(weights: Weights) -> Weights:
    """Each layer's queries and keys for the relative positions."""
    positions = _norm(weights["encoder.rel_embeddings.weight"], weights, "encoder.LayerNorm")
    tables = {}
    for layer in layer_names(weights):
        for name in (f"{layer}.{QUERY}", f"{layer}.{KEY}"):
            projected = functional.linear(positions, weights[f"{name}.weight"], weights[f"{name}.bias"])
            tables[name] = projected.view(len(positions), -1, HEAD_SIZE).permute(1, 2, 0)
    return tables


class PeakRecorder:
    """Notes the largest input of each channel of each linear layer, which the int8 graph needs."""

    def __init__(self) -> None:
        self.peaks: Weights = {}

    def __call__(self, name: str, x: Tensor, y: Tensor) -> Tensor:
        peak = x.abs().amax(0).half()
        self.peaks[f"{name}.peak"] = torch.maximum(peak, self.peaks.get(f"{name}.peak", peak))
        return y


@dataclass
class Encoder:
    weights: Weights
    tables: Weights
    hooks: tuple[Hook, ...] = ()

    def states(self, ids: Tensor) -> list[Tensor]:
        """The output of each layer, as batch, token and channel. Token 0 is padding."""
        x = _norm(
            self.weights["embeddings.word_embeddings.weight"][ids.flatten()], self.weights, "embeddings.LayerNorm"
        )
        padding = (ids == 0).bfloat16() * -1e4
        buckets = torch.from_numpy(relative_positions(ids.shape[1]))
        outputs = []
        for layer in layer_names(self.weights):
            attended = self._linear(self._attention(x, layer, padding, buckets), f"{layer}.attention.output.dense")
            x = _norm(x + attended, self.weights, f"{layer}.attention.output.LayerNorm")
            widened = functional.gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = _norm(x + self._linear(widened, f"{layer}.output.dense"), self.weights, f"{layer}.output.LayerNorm")
            outputs.append(x.view(*ids.shape, -1))
        return outputs

    def _attention(self, x: Tensor, layer: str, padding: Tensor, buckets: Tensor) -> Tensor:
        batch, length = padding.shape
        query, key, value = (
            self._linear(x, f"{layer}.{part}").view(batch, length, -1, HEAD_SIZE).permute(2, 0, 1, 3).contiguous()
            for part in (QUERY, KEY, VALUE)
        )
        # A short text reaches few of the position buckets, so only that stretch is multiplied out.
        used = slice(int(buckets.min()), int(buckets.max()) + 1)
        index = (buckets - used.start).expand(len(query), batch, -1, -1)

        def against_positions(content: Tensor, part: str) -> Tensor:
            table = self.tables[f"{layer}.{part}"][:, :, used]
            return torch.bmm(content.flatten(1, 2), table).view(len(content), batch, length, -1)

        to_position = against_positions(query, KEY).gather(-1, index)
        from_position = against_positions(key, QUERY).gather(-1, index.mT).mT
        scores = query @ key.mT + to_position + from_position
        attention = (scores / (3 * HEAD_SIZE) ** 0.5 + padding[:, None, :]).softmax(-1)
        return (attention @ value).permute(1, 2, 0, 3).reshape(x.shape)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        y = functional.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        for hook in self.hooks:
            y = hook(name, x, y)
        return y


def _norm(x: Tensor, weights: Weights, name: str) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-7)
