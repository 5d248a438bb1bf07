"""The training loop that both networks use. A run that is cut off goes on from its checkpoint."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Lock
from typing import TypeVar

import torch
from torch import Tensor, nn

Item = TypeVar("Item")
_WARM_UP_STEPS = 25
_STEPS_BETWEEN_CHECKPOINTS = 50
_LARGEST_GRADIENT = 2


def batches(items: Sequence[Item], length: Callable[[Item], int], tokens: int, rng: Random) -> list[list[Item]]:
    """Items of like length go together, so that little is spent on padding."""
    groups: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: length(item) * rng.uniform(1, 1.06)):
        if groups[-1] and length(item) * (len(groups[-1]) + 1) > tokens:
            groups.append([])
        groups[-1].append(item)
    rng.shuffle(groups)
    return groups


def padded(sequences: Sequence[Sequence[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in sequences], batch_first=True)


def train(
    network: nn.Module,
    rates: Sequence[tuple[list[nn.Parameter], float]],
    steps: Sequence[Item],
    loss_of: Callable[[Item], Tensor],
    decay: Callable[[float], float],
    checkpoint: Path,
) -> None:
    """`decay` takes the share of the run that is done, and gives the share of each learning rate to use."""
    groups = [{"params": parameters, "lr": rate} for parameters, rate in rates]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    parameters = [parameter for group, _ in rates for parameter in group]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    updating = Lock()

    def learn(step: int) -> float:
        loss = loss_of(steps[step])
        gradients = torch.autograd.grad(loss, parameters)
        share = min((step + 1) / _WARM_UP_STEPS, decay(step / len(steps)))
        with updating:
            for parameter, gradient in zip(parameters, gradients, strict=True):
                parameter.grad = gradient.contiguous()
            for group, (_, rate) in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * share
            nn.utils.clip_grad_norm_(parameters, _LARGEST_GRADIENT)
            optimizer.step()
        return loss.item()

    network.train()
    started, recent = time.monotonic(), []
    # Two batches at a time, on a thread each: a gradient may be one step stale, but no core waits for the other.
    cores_each = max(1, (os.cpu_count() or 2) // 2)
    with ThreadPoolExecutor(2, initializer=torch.set_num_threads, initargs=(cores_each,)) as pool:
        for step, loss in enumerate(pool.map(learn, range(done, len(steps))), done + 1):
            recent.append(loss)
            if step % _STEPS_BETWEEN_CHECKPOINTS == 0 or step == len(steps):
                print(f"{step}/{len(steps)} loss {sum(recent) / len(recent):.3f} {time.monotonic() - started:.0f} s")
                recent.clear()
                with updating:
                    _save(network, optimizer, step, checkpoint)
    network.eval()


def _save(network: nn.Module, optimizer: torch.optim.Optimizer, done: int, checkpoint: Path) -> None:
    draft = checkpoint.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimizer": optimizer.state_dict(), "done": done}, draft)
    draft.replace(checkpoint)
