"""Train the finder: a small encoder that gives every sign for every token, in one pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sklearn.metrics import average_precision_score
from tokenizers import CompiledTokenizer
from torch import Tensor, nn
from torch.nn import functional

from sounding.engines.builtin.files import VERIFIER_BASE
from sounding.engines.builtin.heads import FINDER, SIGNS
from training.finder_examples import Example, Examples
from training.loop import batches, padded, train
from training.network import Encoder, Hook, PeakRecorder, Weights, position_tables, published_weights

BASE = ("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
WORDS = "embeddings.word_embeddings.weight"
_STORED_WORDS = 30_000
_BATCH_TOKENS = 900
_BODY_RATE, _HEAD_RATE = 1.1e-4, 2e-3
# Signs are rare, so a missed one costs more than a false one. The weighing calibrates them afterwards.
_POSITIVE_WEIGHT = 2.0
_USUAL_BATCH_TARGETS = 30


@dataclass(frozen=True)
class Round:
    """Each epoch has every conversation, and the given share of the single exchanges."""

    seed: int
    rows_in_each_epoch: tuple[float, ...]
    decay: Callable[[float], float]


class Finder(nn.Module):
    def __init__(self, tokenizer: CompiledTokenizer, used_ids: set[int]) -> None:
        super().__init__()
        published = published_weights(*BASE)
        self.vocabulary, words = _compact_vocabulary(published[WORDS], tokenizer, used_ids)
        self._words = words.bfloat16()
        encoder = {name: weight for name, weight in published.items() if "LayerNorm" in name or "encoder." in name}
        self._names = list(encoder)
        self.body = nn.ParameterList(encoder.values())
        # One set of outputs is for a line's own tokens, and one for those of its question.
        self.head = nn.Linear(2 * words.shape[1], 2 * len(SIGNS))
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias, -8)

    def weights(self) -> Weights:
        return dict(zip(self._names, self.body, strict=True))

    @torch.no_grad()
    def take_up(self, exported: Path) -> None:
        """Start from weights that an earlier round wrote."""
        stored = load_file(exported)
        for name, weight in self.weights().items():
            weight.copy_(stored[name] * stored.get(f"{name}.step", 1))
        self.head.weight.copy_(stored["head.weight"])
        self.head.bias.copy_(stored["head.bias"])

    def forward(self, batch: Sequence[Example], hooks: tuple[Hook, ...] = ()) -> Tensor:
        """The log odds of each sign, for each target of each example."""
        weights = {name: weight.bfloat16() for name, weight in self.weights().items()} | {WORDS: self._words}
        ids = padded([example.ids for example in batch])
        states = Encoder(weights, position_tables(weights), hooks).states(ids)
        # The middle layer still holds the words' topics, which the top layer has partly given up for their stance.
        features = torch.cat([states[len(states) // 2 - 1], states[-1]], -1).float()
        by_token = self.head(functional.dropout(features, 0.1, self.training))
        by_role = torch.cat(by_token.chunk(2, -1), 1)
        pooled = []
        for example, logits in zip(batch, by_role, strict=True):
            for spans in example.spans:
                own = [token for span in spans for token in span.own]
                asked = [ids.shape[1] + token for span in spans for token in span.question]
                pooled.append(logits[own + asked].logsumexp(0))
        return torch.stack(pooled)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        targets = _targets(batch)
        known = ~targets.isnan()
        loss = functional.binary_cross_entropy_with_logits(
            self(batch)[known], targets[known], reduction="sum", pos_weight=torch.tensor(_POSITIVE_WEIGHT)
        )
        return loss / _USUAL_BATCH_TARGETS


def train_finder(tokenizer: CompiledTokenizer, round_: Round, checkpoint: Path, start: Path | None = None) -> None:
    """Train for one round, from the weights in `start` or else from the published model, and write the weights."""
    rng = Random(round_.seed)
    torch.manual_seed(round_.seed)
    examples = Examples(tokenizer, rng)
    epochs = [examples.epoch(share) for share in round_.rows_in_each_epoch]
    network = Finder(tokenizer, {token for example in epochs[0] for token in example.ids})
    if start:
        network.take_up(start)
    steps = [batch for epoch in epochs for batch in _batches(epoch, rng)]
    rates = [(list(network.body), _BODY_RATE), (list(network.head.parameters()), _HEAD_RATE)]
    train(network, rates, steps, network.loss, round_.decay, checkpoint)
    _export(network, _batches(Examples(tokenizer, rng, held_out=True).epoch(1), rng), FINDER)


def _batches(examples: Sequence[Example], rng: Random) -> list[list[Example]]:
    return batches(examples, lambda example: len(example.ids), _BATCH_TOKENS, rng)


def _targets(batch: Sequence[Example]) -> Tensor:
    return torch.from_numpy(np.concatenate([example.targets for example in batch]))


def _compact_vocabulary(words: Tensor, tokenizer: CompiledTokenizer, used_ids: set[int]) -> tuple[Weights, Tensor]:
    """What to store of the word vectors, and the whole table that it gives.

    The table is twice the size of the rest of the network. So only the common words are stored, and the others are
    projected from the verifier's table, which has the same vocabulary and is downloaded anyway.
    """
    large = published_weights(*VERIFIER_BASE)[WORDS].float()
    projection = torch.linalg.solve(large.T @ large, large.T @ words).half()
    kept = set(used_ids)
    for token in range(len(words)):  # The vocabulary is in order of frequency.
        if len(kept) >= _STORED_WORDS:
            break
        if tokenizer.decode([token]).islower():
            kept.add(token)
    ids = torch.tensor(sorted(kept))
    stored = rounded("vocabulary.common", words[ids])
    table = large @ projection.float()
    table[ids] = stored["vocabulary.common"] * stored["vocabulary.common.step"]
    return stored | {"vocabulary.ids": ids.int(), "vocabulary.projection": projection.contiguous()}, table


def rounded(name: str, matrix: Tensor) -> Weights:
    """A matrix in eight bits, with the step of each row."""
    step = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return {name: (matrix / step).round().to(torch.int8), f"{name}.step": step}


@torch.no_grad()
def _export(network: Finder, held_out: Sequence[Sequence[Example]], out: Path) -> None:
    recorder = PeakRecorder()
    logits = torch.cat([network(batch, (recorder,)) for batch in held_out])
    targets = torch.cat([_targets(batch) for batch in held_out])
    for group in ("affirmed", "denied", "present", "heading", "frequency"):
        columns = [place for place, sign in enumerate(SIGNS) if group in sign.split(".")]
        known = ~targets[:, columns].isnan()
        precision = average_precision_score(targets[:, columns][known] > 0.5, logits[:, columns][known])
        print(f"{group}: average precision {precision:.3f} on held-out lines")

    tensors = network.vocabulary | recorder.peaks | {"head.weight": network.head.weight, "head.bias": network.head.bias}
    for name, weight in network.weights().items():
        tensors |= rounded(name, weight) if weight.dim() == 2 else {name: weight}
    save_file({name: tensor.detach().contiguous() for name, tensor in tensors.items()}, out)
    out.chmod(0o644)
