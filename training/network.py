"""DeBERTa with low-rank adapters and the reader's heads, written lean enough to train on a CPU."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from sounding.engines.builtin.heads import FREQUENCY, RISK, STANCE
from sounding.engines.builtin.inputs import relative_positions

RANK = 16
HEAD_SIZE = 64
KINDS, RISK_LABELS = 5, 6
Weights = dict[str, Tensor]


def _norm(x: Tensor, weights: Weights, name: str) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-7)


class Projection(nn.Module):
    """A frozen linear layer, with a trainable low-rank change if `adapted`."""

    def __init__(self, weights: Weights, name: str, adapted: bool) -> None:
        super().__init__()
        self.name, self.adapted = name, adapted
        self.weight, self.bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        self.peak: Tensor | None = None
        if adapted:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x: Tensor) -> Tensor:
        if self.peak is not None:
            self.peak = torch.maximum(self.peak, x.abs().amax(0).float())
        y = functional.linear(x, self.weight, self.bias)
        return y.addmm_(x @ self.down.bfloat16().T, self.up.bfloat16().T) if self.adapted else y


class Layer(nn.Module):
    def __init__(self, weights: Weights, number: int, positions: Tensor, adapted: bool) -> None:
        super().__init__()
        self.weights, self.name = weights, f"encoder.layer.{number}"
        self.query, self.key, self.value, self.mix, self.widen, self.narrow = (
            Projection(weights, f"{self.name}.{part}", adapted)
            for part in (
                "attention.self.query_proj",
                "attention.self.key_proj",
                "attention.self.value_proj",
                "attention.output.dense",
                "intermediate.dense",
                "output.dense",
            )
        )
        # Positions go through the unadapted projections, so they are constants.
        self.position_queries, self.position_keys = (
            functional.linear(positions, p.weight, p.bias).view(len(positions), -1, HEAD_SIZE).permute(1, 2, 0)
            for p in (self.query, self.key)
        )

    def forward(self, x: Tensor, padding: Tensor, buckets: Tensor) -> Tensor:
        batch, length = padding.shape
        query, key, value = (
            p(x).view(batch, length, -1, HEAD_SIZE).permute(2, 0, 1, 3).contiguous()
            for p in (self.query, self.key, self.value)
        )
        used = slice(int(buckets.min()), int(buckets.max()) + 1)
        index = (buckets - used.start).expand(len(query), batch, -1, -1)
        to_position, from_position = (
            torch.bmm(content.flatten(1, 2), table[:, :, used]).view(len(query), batch, length, -1)
            for content, table in ((query, self.position_keys), (key, self.position_queries))
        )
        scores = query @ key.mT + to_position.gather(-1, index) + from_position.gather(-1, index.mT).mT
        attention = (scores / (3 * HEAD_SIZE) ** 0.5 + padding[:, None, :]).softmax(-1)
        mixed = self.mix((attention @ value).permute(1, 2, 0, 3).reshape(x.shape))
        x = _norm(x + mixed, self.weights, f"{self.name}.attention.output.LayerNorm")
        widened = functional.gelu(self.widen(x))
        return _norm(x + self.narrow(widened), self.weights, f"{self.name}.output.LayerNorm")


class Network(nn.Module):
    """Gives the logits of three heads: stance (the entailment head itself), frequency and risk."""

    def __init__(self, model: str, revision: str, adapted_layers: int) -> None:
        super().__init__()
        config = json.loads(Path(hf_hub_download(model, "config.json", revision=revision)).read_text())
        stored = load_file(hf_hub_download(model, "model.safetensors", revision=revision))
        self.weights = weights = {name.removeprefix("deberta."): w.bfloat16() for name, w in stored.items()}
        positions = _norm(weights["encoder.rel_embeddings.weight"], weights, "encoder.LayerNorm")
        depth, width = config["num_hidden_layers"], config["hidden_size"]
        self.layers = nn.ModuleList(Layer(weights, n, positions, n >= depth - adapted_layers) for n in range(depth))
        # Each head reads the pooled first token and the mean of all tokens. Risk logits are the sum of a part for
        # the kind, a part for the standing and a part for both, so that rare pairs learn from common ones.
        self.stance, self.frequency, self.kind, self.standing, self.pair = heads = [
            nn.Linear(2 * width, size) for size in (3, 4, KINDS, RISK_LABELS, KINDS * RISK_LABELS)
        ]
        with torch.no_grad():
            for head in heads:
                head.weight.zero_()
                head.bias.zero_()
            self.stance.weight[:, :width] = weights["classifier.weight"]
            self.stance.bias[:] = weights["classifier.bias"]
            self.standing.bias[0] = 3

    def forward(self, ids: Tensor) -> Tensor:
        present = ids != 0
        x = _norm(
            self.weights["embeddings.word_embeddings.weight"][ids.flatten()], self.weights, "embeddings.LayerNorm"
        )
        padding, buckets = (~present).bfloat16() * -1e4, torch.from_numpy(relative_positions(ids.shape[1]))
        for layer in self.layers:
            x = layer(x, padding, buckets)
        x = x.view(*ids.shape, -1)
        pooled = functional.gelu(
            functional.linear(x[:, 0], self.weights["pooler.dense.weight"], self.weights["pooler.dense.bias"])
        )
        mean = (x.float() * present[..., None]).sum(1) / present.sum(1, keepdim=True)
        features = functional.dropout(torch.cat([pooled.float(), mean], 1), 0.1, self.training)
        return functional.linear(features, *self.head())

    def head(self) -> tuple[Tensor, Tensor]:
        """All heads as one weight and one bias."""

        def joined(part: str) -> Tensor:
            stance, frequency, kind, standing, pair = (
                getattr(head, part) for head in (self.stance, self.frequency, self.kind, self.standing, self.pair)
            )
            raised = torch.stack([kind * (label > 0) for label in range(RISK_LABELS)], 1)
            return torch.cat([stance, frequency, (raised + standing[None]).flatten(0, 1) + pair / 2])

        return joined("weight"), joined("bias")

    @torch.no_grad()
    def adopt(self, adapter: Weights) -> None:
        """Take up an exported adapter, in a new network."""
        for projection in self.projections():
            if projection.adapted:
                projection.down.copy_(adapter[f"{projection.name}.down"])
                projection.up.copy_(adapter[f"{projection.name}.up"])
        self.standing.bias.zero_()
        for part in ("weight", "bias"):
            joined = adapter[f"head.{part}"]
            getattr(self.stance, part).copy_(joined[STANCE])
            getattr(self.frequency, part).copy_(joined[FREQUENCY])
            getattr(self.pair, part).copy_(2 * joined[RISK])

    def projections(self) -> list[Projection]:
        return [module for module in self.modules() if isinstance(module, Projection)]
