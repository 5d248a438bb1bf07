"""Train every weight that ships, from the published models: `python -m training`.

Each step keeps its work in the runs folder, so the same command goes on after an interruption. Delete that folder to
start again. From `hard_cases` on, a step starts from the weights in the package, so it can be run by itself.
"""

import argparse
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load
from tokenizers import CompiledTokenizer

from sounding.engines.builtin import files, heads
from sounding.engines.builtin.inputs import load_tokenizer
from sounding.engines.builtin.reader import load_reader
from sounding.model import Reader
from training import highlighter as marking
from training import public
from training.context_examples import context_examples
from training.conversations import written
from training.finder import Round, train_finder
from training.messages import refit_message_head
from training.row_examples import chat_examples, exchange_examples
from training.targets import Example
from training.verifier import Verifier, average_with, encoded, export, train_verifier
from training.weighing import fit_weighing

# While the verifier learns conversations, this share of the single exchanges is mixed in so that it forgets none.
_REHEARSED_SHARE = 0.25
_HARD_CONVERSATIONS = ("narratives-*", "hard-*")
_REVISED_EXCHANGE_SHARE = 0.06


def draft_finder(runs: Path) -> None:
    """A half-trained finder still makes mistakes on its own data. Those are the verifier's hard negatives."""
    train_finder(_tokenizer(), Round(0, (1, 0.7), lambda done: min(1, 1.7 - 1.3 * done)), runs / "draft_finder.pt")


def exchanges(runs: Path) -> None:
    """The verifier first learns its heads from single exchanges, which are short and so quick to train on."""
    rng = Random(0)
    torch.manual_seed(0)
    steps = encoded(exchange_examples(rng), _tokenizer(), rng)
    train_verifier(Verifier(), steps, lambda done: 1 - 0.4 * done, runs / "exchanges.pt")


def conversations(runs: Path) -> None:
    """Then it learns to read in context, on the passages that the finder would send it."""
    rng, tokenizer, reader = Random(1), _tokenizer(), load_reader()
    examples = [
        *context_examples([*written(), *public.stretches()], reader, rng),
        *chat_examples(rng),
        *(example for example in exchange_examples(rng) if rng.random() < _REHEARSED_SHARE),
    ]
    network = Verifier()
    network.load_state_dict(torch.load(runs / "exchanges.pt")["network"])
    steps = encoded(examples, tokenizer, rng)
    train_verifier(network, steps, lambda done: min(0.7, 1 - done), runs / "conversations.pt")
    export(network, encoded(_held_out(reader, rng), tokenizer, rng), heads.ADAPTER)


def hard_cases(runs: Path) -> None:
    """A last, gentler pass over the scenes that are easiest to misread, beside a sample of everything else."""
    rng, tokenizer, reader = Random(2), _tokenizer(), load_reader()
    torch.manual_seed(2)
    examples = [
        *context_examples(written(patterns=_HARD_CONVERSATIONS), reader, rng),
        *chat_examples(rng),
        *(example for example in exchange_examples(rng) if rng.random() < _REVISED_EXCHANGE_SHARE),
    ]
    network = Verifier()
    network.take_up(heads.ADAPTER)
    steps = encoded(examples, tokenizer, rng)
    train_verifier(network, steps, lambda done: min(0.4, 0.6 * (1 - done)), runs / "hard_cases.pt")
    before = load(heads.ADAPTER.read_bytes())
    export(network, encoded(_held_out(reader, rng), tokenizer, rng), heads.ADAPTER)
    average_with(before, heads.ADAPTER)


def messages(runs: Path) -> None:
    network = Verifier()
    network.take_up(heads.ADAPTER)
    refit_message_head(network.eval(), _tokenizer())


def finder(runs: Path) -> None:
    last_round = Round(2, (0.6, 0.4), lambda done: min(0.8, 1.1 * (1 - done)))
    train_finder(_tokenizer(), last_round, runs / "finder.pt", start=heads.FINDER)


def highlighter(runs: Path) -> None:
    first_round = marking.Round(3, "*", (1,) * 5, lambda done: min(1, 1.4 * (1 - done)))
    marking.train_highlighter(_tokenizer(), first_round, runs / "highlighter.pt")


def brief_exchanges(runs: Path) -> None:
    """A highlighter that has seen mostly whole visits is unsure of a conversation of two lines."""
    last_round = marking.Round(4, "brief-*", (0.1,) * 4, lambda done: min(0.4, 0.6 * (1 - done)))
    marking.train_highlighter(_tokenizer(), last_round, runs / "brief_exchanges.pt", start=heads.HIGHLIGHTER)


def weighing(runs: Path) -> None:
    fit_weighing(load_reader())


def _held_out(reader: Reader, rng: Random) -> list[Example]:
    return [
        *context_examples(written(held_out=True), reader, rng),
        *chat_examples(rng, held_out=True),
        *exchange_examples(rng, held_out=True),
    ]


def _tokenizer() -> CompiledTokenizer:
    return load_tokenizer(files.download(*files.VERIFIER_BASE, "tokenizer.json"))


def main() -> None:
    in_order = (
        exchanges,
        draft_finder,
        conversations,
        hard_cases,
        messages,
        finder,
        highlighter,
        brief_exchanges,
        weighing,
    )
    steps = {step.__name__: step for step in in_order}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"any of {', '.join(steps)}; all by default")
    parser.add_argument("--runs", type=Path, default=Path("training/runs"))
    options = parser.parse_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    for name in options.steps or steps:
        finished = options.runs / f"{name}.done"
        if not finished.exists():
            print(f"Step: {name}")
            steps[name](options.runs)
            finished.touch()


if __name__ == "__main__":
    main()
