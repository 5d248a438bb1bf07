"""Train the reader and write its adapter: `python -m training.train`."""

import argparse
import json
import os
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import CompiledTokenizer
from torch import Tensor
from torch.nn import functional

from sounding.engines.builtin.heads import ADAPTER, FREQUENCY, RISK, RISK_KINDS, STANCE
from sounding.engines.builtin.inputs import RISK_CLAIM, load_tokenizer, token_ids
from training.examples import IGNORED, Draw, Example, examples
from training.network import Network

MODELS = {
    "large": ("MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"),
    "base": ("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"),
}
BATCH_TOKENS = 760
USUAL_BATCH_EXAMPLES = 14
Batch = tuple[Tensor, dict[str, Tensor]]


def batches(data: Sequence[Example], tokenizer: CompiledTokenizer, rng: random.Random) -> list[Batch]:
    """Examples of like length go together, so that little is spent on padding."""
    encoded = [(token_ids(tokenizer, example.dialogue, example.claim), example) for example in data]
    groups: list[list[tuple[list[int], Example]]] = [[]]
    for ids, example in sorted(encoded, key=lambda pair: len(pair[0]) + 2 * rng.random()):
        if len(ids) * (len(groups[-1]) + 1) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append((ids, example))
    rng.shuffle(groups)
    return [
        (
            torch.nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids, _ in group], batch_first=True),
            {head: torch.tensor([getattr(e, head) for _, e in group]) for head in ("stance", "frequency", "risks")},
        )
        for group in groups
    ]


def by_head(logits: Tensor, targets: dict[str, Tensor]) -> dict[str, tuple[Tensor, Tensor]]:
    """Each head's logits and labels, for the examples that teach it."""
    parts = {
        "stance": logits[:, STANCE],
        "frequency": logits[:, FREQUENCY],
        "risks": logits[:, RISK].reshape(len(logits) * len(RISK_KINDS), -1),
    }
    labels = {head: target.flatten() for head, target in targets.items()}
    return {head: (parts[head][label != IGNORED], label[label != IGNORED]) for head, label in labels.items()}


def train(network: Network, steps: Sequence[Batch], rate: float, checkpoint: Path) -> None:
    def named(*endings: str) -> list[Tensor]:
        return [parameter for name, parameter in network.named_parameters() if name.endswith(endings)]

    groups = [(named(".down"), rate / 2), (named(".up"), rate * 2), (named(".weight", ".bias"), rate * 2)]
    optimizer = torch.optim.AdamW([{"params": p, "lr": lr} for p, lr in groups], betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 25, 1, 1.5 * (1 - step / len(steps)))
    )
    parameters, updating = list(network.parameters()), Lock()

    def learn(batch: Batch) -> float:
        ids, targets = batch
        loss = sum(functional.cross_entropy(*head, reduction="sum") for head in by_head(network(ids), targets).values())
        gradients = torch.autograd.grad(loss, parameters)
        with updating:
            for parameter, gradient in zip(parameters, gradients, strict=True):
                parameter.grad = gradient.contiguous() / USUAL_BATCH_EXAMPLES
            torch.nn.utils.clip_grad_norm_(parameters, 2)
            optimizer.step()
            schedule.step()
        return loss.item() / len(ids)

    network.train()
    started, recent = time.monotonic(), []
    # Two batches at a time, on a thread each: a gradient may be one step stale, but no core waits for the other.
    with ThreadPoolExecutor(
        2, initializer=torch.set_num_threads, initargs=(max(1, (os.cpu_count() or 2) // 2),)
    ) as pool:
        for step, loss in enumerate(pool.map(learn, steps), 1):
            recent.append(loss)
            if step % 25 == 0 or step == len(steps):
                print(f"{step}/{len(steps)} loss {sum(recent) / len(recent):.3f} {time.monotonic() - started:.0f} s")
                recent.clear()
                with updating:
                    torch.save(network.state_dict(), checkpoint)


@torch.no_grad()
def export(network: Network, held_out: Sequence[Batch], model: tuple[str, str], path: Path) -> None:
    """Write the adapter, with each head's temperature folded in and the activation peaks that int8 needs."""
    network.eval()
    for projection in network.projections():
        projection.peak = torch.zeros(projection.weight.shape[1])
    outputs = [by_head(network(ids), targets) for ids, targets in held_out]
    weight, bias = network.head()
    for head, columns in (("stance", STANCE), ("frequency", FREQUENCY), ("risks", RISK)):
        logits, labels = (torch.cat([output[head][part] for output in outputs]) for part in (0, 1))
        temperature = min(torch.linspace(1, 3, 41), key=lambda t: functional.cross_entropy(logits / t, labels))
        weight[columns] /= temperature
        bias[columns] /= temperature
        accuracy = (logits.argmax(1) == labels).float().mean()
        print(f"{head}: {accuracy:.3f} of {len(labels)} held-out labels, temperature {temperature:.2f}")
    tensors = {"head.weight": weight, "head.bias": bias}
    for projection in network.projections():
        tensors[f"{projection.name}.peak"] = projection.peak.half()
        if projection.adapted:
            tensors |= {
                f"{projection.name}.down": projection.down.half(),
                f"{projection.name}.up": projection.up.half(),
            }
    save_file(tensors, path, metadata={"base": json.dumps(model)})
    path.chmod(0o644)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=MODELS, default="large")
    parser.add_argument("--layers", type=int, default=14, help="how many of the top layers to adapt")
    parser.add_argument("--epochs", type=float, default=2)
    parser.add_argument("--rate", type=float, default=5e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="an adapter or a checkpoint to go on from")
    parser.add_argument("--favour", nargs="*", default=(), metavar="GLOB", help="thin out all other files")
    parser.add_argument("--mostly-risk", action="store_true", help="draw only a fifth of the other heads' examples")
    parser.add_argument("--checkpoint", type=Path, default=Path("training/runs/checkpoint.pt"))
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()

    rng = random.Random(options.seed)
    torch.manual_seed(options.seed)
    name, revision = MODELS[options.size]
    tokenizer = load_tokenizer(hf_hub_download(name, "tokenizer.json", revision=revision))
    network = Network(name, revision, options.layers)
    if options.start and options.start.suffix == ".safetensors":
        network.adopt(load_file(options.start))
    elif options.start:
        network.load_state_dict(torch.load(options.start))
    draw = Draw(rng, favoured=options.favour)

    def epoch() -> list[Batch]:
        chosen = [e for e in examples(draw) if not options.mostly_risk or e.claim == RISK_CLAIM or rng.random() < 0.2]
        return batches(chosen, tokenizer, rng)

    epochs = [epoch() for _ in range(int(options.epochs) + 1)]
    steps = [batch for drawn in epochs for batch in drawn][: round(options.epochs * len(epochs[0]))]
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if steps:
        train(network, steps, options.rate, options.checkpoint)
    export(network, batches(examples(Draw(rng, held_out=True)), tokenizer, rng), (name, revision), options.out)


if __name__ == "__main__":
    main()
