"""Print the tables of docs/accuracy.md."""

import argparse

import numpy as np
from scipy.stats import binomtest, bootstrap

from benchmarks.accuracy.sets import SETS
from benchmarks.accuracy.systems import Builtin, Keywords
from benchmarks.accuracy.tally import PARTS, Tally
from benchmarks.machine import eval_data, hardware
from sounding.assessment.result import REVIEW_BELOW_CONFIDENCE


def figure(name: str, values: list[float], with_interval: bool) -> str:
    if not values:
        return "none"
    if name.endswith("(total)"):
        return f"{sum(values):g}"
    if not name.endswith("(mean)"):
        low, high = binomtest(int(sum(values)), len(values)).proportion_ci(method="wilson")
        interval = f" ({low:.1%} to {high:.1%})" if with_interval else ""
        return f"{np.mean(values):.1%}{interval}"
    if not with_interval or len(set(values)) < 2:
        return f"{np.mean(values):.2f}"
    low, high = bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    return f"{np.mean(values):.2f} ({low:.2f} to {high:.2f})"


def calibration(name: str, outcomes: list[tuple[float, bool]]) -> str:
    """Expected calibration error over five bins of equal size, and points on the risk-coverage curve."""
    confidence, right = np.array(sorted(outcomes, key=lambda outcome: -outcome[0])).T
    bins = np.array_split(np.arange(len(right)), 5)
    error = sum(abs((confidence[b] - right[b]).sum()) for b in bins) / len(right)
    risks = [f"{1 - right[: round(len(right) * coverage)].mean():.1%}" for coverage in (0.25, 0.5, 0.75, 0.9, 1)]
    marked = confidence < REVIEW_BELOW_CONFIDENCE
    caught = f"{marked.sum()} of {len(right)}, holding {(marked & (right == 0)).sum()} of {(right == 0).sum()} errors"
    return f"| {name.split(':')[0]} | {error:.3f} | {' | '.join(risks)} | {caught} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)}; all by default")
    parser.add_argument("--part", choices=PARTS, default="untouched")
    parser.add_argument("--most", type=int, help="at most so many cases of a set, or of a mentalbench symptom")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    options = parser.parse_args()

    print(
        f"{options.part} part; {hardware()}\n\n| Figure | n | Built-in (95% interval) | Keywords |\n|---|---|---|---|"
    )
    confidences, misses = {}, []
    for name in options.sets or SETS:
        ours, baseline = (Tally(eval_data(), options.part, options.most) for _ in range(2))
        SETS[name](Builtin(), ours)
        SETS[name](Keywords(), baseline)
        for title, values in ours.figures.items():
            cells = title, len(values), figure(title, values, True), figure(title, baseline.figures[title], False)
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
        confidences |= ours.confidences
        misses += ours.misses
    print("\n| Set | Calibration error | Wrong at 25% coverage | 50% | 75% | 90% | 100% | Marked for review |")
    print("|---" * 8 + "|", *(calibration(name, outcomes) for name, outcomes in confidences.items()), sep="\n")
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
