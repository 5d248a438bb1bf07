"""Train the highlighter: the finder's network, taught to mark each word for the note."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from tokenizers import CompiledTokenizer
from torch import Tensor, nn
from torch.nn import functional

from sounding.engines.builtin import files, heads
from sounding.engines.builtin.parameters import Parameters
from sounding.engines.builtin.word_windows import WordWindow, word_windows
from sounding.model import SpokenLine
from sounding.topics import DRUG_USES, TOPICS
from training.conversations import DATA
from training.finder import WORDS, rounded
from training.highlights import Line, Visit, Word, read_visits
from training.loop import batches, padded, train
from training.network import Encoder, Hook, PeakRecorder, Weights, position_tables
from training.noise import hesitant, unpunctuated

_BATCH_TOKENS = 900
_BODY_RATE, _HEAD_RATE = 1.6e-4, 2e-3
_WINDOW_WORDS = (110, 190)
_HELD_OUT_ONE_IN = 30
# The share of visits that are given each kind of noise, afresh in each epoch.
_UNPUNCTUATED, _HESITANT, _OTHER_DRUGS = 0.15, 0.15, 0.4
# Drug names are few among the words, and so would teach little at their natural weight.
_DRUG_WEIGHT = 6.0
_TOPIC_WEIGHT = 0.8
_UNKNOWN = -100


@dataclass(frozen=True)
class Round:
    """Each epoch has every visit in the files that `pattern` matches, and the given share of the others."""

    seed: int
    pattern: str
    others_in_each_epoch: tuple[float, ...]
    decay: Callable[[float], float]


@dataclass(frozen=True)
class Example:
    window: WordWindow
    words: tuple[Word, ...]


class Highlighter(nn.Module):
    """It starts from the finder or from an earlier round, and keeps the finder's word vectors."""

    def __init__(self, start: Path | None = None) -> None:
        super().__init__()
        stored = [heads.FINDER, start] if start else [heads.FINDER]
        earlier = Parameters(stored, files.download(*files.VERIFIER_BASE, "model.safetensors"))
        self._words = torch.from_numpy(earlier.word_vectors()).bfloat16()
        self._names = [name for name in load_file(heads.FINDER) if _is_of_the_encoder(name)]
        self.body = nn.ParameterList(torch.from_numpy(earlier.weight(name)) for name in self._names)
        self.head = nn.Linear(2 * self._words.shape[1], heads.USE.stop)
        if start:
            self.head.load_state_dict(
                {part: torch.from_numpy(earlier.weight(f"head.{part}")) for part in ("weight", "bias")}
            )

    def weights(self) -> Weights:
        return dict(zip(self._names, self.body, strict=True))

    def forward(self, batch: Sequence[Example], hooks: tuple[Hook, ...] = ()) -> Tensor:
        """A row of logits for each word of each example: the mean over the word's tokens."""
        weights = {name: weight.bfloat16() for name, weight in self.weights().items()} | {WORDS: self._words}
        ids = padded([example.window.ids for example in batch])
        states = Encoder(weights, position_tables(weights), (*hooks, self._dropout)).states(ids)
        features = torch.cat([states[len(states) // 2 - 1], states[-1]], -1).float()
        by_token = self.head(functional.dropout(features, 0.1, self.training)).flatten(0, 1)
        places = [
            torch.tensor(word) + row * ids.shape[1] for row, each in enumerate(batch) for word in each.window.words
        ]
        starts = torch.tensor([0, *map(len, places[:-1])]).cumsum(0)
        return functional.embedding_bag(torch.cat(places), by_token, starts, mode="mean")

    def _dropout(self, name: str, x: Tensor, y: Tensor) -> Tensor:
        return functional.dropout(y, 0.1, self.training) if name.endswith("output.dense") else y

    def loss(self, batch: Sequence[Example]) -> Tensor:
        logits, words = self(batch), [word for example in batch for word in example.words]
        flags, topics, uses = _targets(words)
        marking = functional.binary_cross_entropy_with_logits(logits[:, heads.FLAGS], flags, reduction="sum")
        naming = functional.cross_entropy(logits[:, heads.TOPIC], topics, reduction="sum", label_smoothing=0.02)
        using = functional.cross_entropy(logits[:, heads.USE], uses, reduction="sum", label_smoothing=0.02)
        return (marking + _TOPIC_WEIGHT * naming + _DRUG_WEIGHT * using) / len(words)


def train_highlighter(tokenizer: CompiledTokenizer, round_: Round, checkpoint: Path, start: Path | None = None) -> None:
    rng = Random(round_.seed)
    torch.manual_seed(round_.seed)
    visits = list(read_visits(DATA.glob("highlights/*.txt")))
    always = set(read_visits(DATA.glob(f"highlights/{round_.pattern}.txt")))
    taught = [visit for visit in visits if not _is_held_out(visit)]
    drugs = sorted({word.text.strip(".,?!") for visit in taught for line in visit for word in line.words if word.use})
    steps = []
    for share in round_.others_in_each_epoch:
        drawn = [visit for visit in taught if visit in always or rng.random() < share]
        steps += _batches(tokenizer, [_noisy(visit, drugs, rng) for visit in drawn], rng)
    network = Highlighter(start)
    rates = [(list(network.body), _BODY_RATE), (list(network.head.parameters()), _HEAD_RATE)]
    train(network, rates, steps, network.loss, round_.decay, checkpoint)
    _export(network, _batches(tokenizer, list(filter(_is_held_out, visits)), rng), heads.HIGHLIGHTER)


def _is_of_the_encoder(name: str) -> bool:
    return name.startswith(("encoder.", "embeddings.")) and name.endswith((".weight", ".bias"))


def _is_held_out(visit: Visit) -> bool:
    return zlib.crc32(" ".join(word.text for word in visit[-1].words + visit[0].words).encode()) % _HELD_OUT_ONE_IN == 0


def _noisy(visit: Visit, drugs: Sequence[str], rng: Random) -> Visit:
    """The visit as speech recognition might give it, or with other drugs, so that no drug is tied to one use."""
    is_unpunctuated = rng.random() < _UNPUNCTUATED
    is_hesitant = rng.random() < _HESITANT
    has_other_drugs = rng.random() < _OTHER_DRUGS
    stand_ins: dict[str, str] = {}

    def heard(word: Word) -> Iterator[Word]:
        text = word.text
        if word.use and has_other_drugs:
            name = text.rstrip(".,?!")
            text = stand_ins.setdefault(name.lower(), rng.choice(drugs)) + text[len(name) :]
        if is_hesitant and not word.use:
            text = hesitant(rng, text)
        if is_unpunctuated:
            text = unpunctuated(text)
        for place, part in enumerate(text.split()):
            yield replace(word, text=part, opens=word.opens and place == 0)

    return tuple(Line(line.voice, tuple(part for word in line.words for part in heard(word))) for line in visit)


def _batches(tokenizer: CompiledTokenizer, visits: Sequence[Visit], rng: Random) -> list[list[Example]]:
    examples = []
    for visit in visits:
        lines = [SpokenLine(line.voice, " ".join(word.text for word in line.words)) for line in visit]
        words = [word for line in visit for word in line.words]
        # Windows of equal length leave no scrap at the end. Their number varies, so that the cuts move.
        count = max(round(len(words) / rng.uniform(*_WINDOW_WORDS)), 1)
        size = -(-len(words) // count)
        for number, window in enumerate(word_windows(tokenizer, lines, size, margin=8)):
            examples.append(Example(window, tuple(words[number * size :][:size])))
    return batches(examples, lambda example: len(example.window.ids), _BATCH_TOKENS, rng)


def _targets(words: Sequence[Word]) -> tuple[Tensor, Tensor, Tensor]:
    flags = [(bool(word.topic), word.is_key, word.opens, bool(word.use)) for word in words]
    topics = [TOPICS.index(word.topic) if word.topic else _UNKNOWN for word in words]
    uses = [DRUG_USES.index(word.use) if word.use else _UNKNOWN for word in words]
    return torch.tensor(flags).float(), torch.tensor(topics), torch.tensor(uses)


@torch.no_grad()
def _export(network: Highlighter, held_out: Sequence[Sequence[Example]], out: Path) -> None:
    recorder = PeakRecorder()
    logits = torch.cat([network(batch, (recorder,)) for batch in held_out])
    flags, topics, uses = _targets([word for batch in held_out for example in batch for word in example.words])
    marked, wanted = logits[:, 0] > 0, flags[:, 0] > 0
    print(f"Held-out words: recall {marked[wanted].float().mean():.3f}, precision {wanted[marked].float().mean():.3f}")
    for name, outputs, labels in (("topic", heads.TOPIC, topics), ("drug use", heads.USE, uses)):
        is_right = (logits[:, outputs].argmax(1) == labels)[labels != _UNKNOWN]
        print(f"{name}: {is_right.float().mean():.3f} right, of {len(is_right)} words")

    tensors = recorder.peaks | {"head.weight": network.head.weight, "head.bias": network.head.bias}
    for name, weight in network.weights().items():
        tensors |= rounded(name, weight) if weight.dim() == 2 else {name: weight}
    save_file({name: tensor.detach().contiguous() for name, tensor in tensors.items()}, out)
    out.chmod(0o644)
