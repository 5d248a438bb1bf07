"""Fit the head that sorts sentences into the note's sections: `python -m training.subjects`."""

from random import Random

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from sounding.engines.builtin.heads import SUBJECT_HEAD, SUBJECTS
from sounding.engines.builtin.reader import load_reader
from sounding.model import Vectors
from training.examples import Draw


def embedded(held_out: bool) -> tuple[Vectors, list[int]]:
    labels, sentences = zip(*Draw(Random(0), held_out).rows("sections/*.tsv"), strict=True)
    return load_reader().embed(sentences), [SUBJECTS.index(label) for label in labels]


def main() -> None:
    head = LogisticRegression(C=5, max_iter=1000).fit(*embedded(held_out=False))
    vectors, labels = embedded(held_out=True)
    print(f"subjects: {head.score(vectors, labels):.3f} of {len(labels)} held-out labels")
    weights = {"weight": head.coef_, "bias": head.intercept_}
    save_file({name: np.ascontiguousarray(w, np.float32) for name, w in weights.items()}, SUBJECT_HEAD)


if __name__ == "__main__":
    main()
