"""Open ONNX graphs, and refuse one that no longer gives the answer that it gave when it was built."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from sounding.engines.builtin.inputs import relative_positions
from sounding.errors import ModelUnavailableError
from sounding.model import Vectors

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

# Any tokens will do, as long as every vocabulary has them.
_KNOWN_INPUT = (1, 273, 1298, 4416, 469, 406, 260, 2)
# Processors round differently, and the prepared folder may be copied from one to another.
_TOLERANCE = 0.1


def open_session(graph: Path, threads: int = 1) -> "onnxruntime.InferenceSession":
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A thread that spins while it waits would take a core from the texts that run beside this one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Network:
    """One graph, run on one text at a time. `threads` share the work on a text, and do not change the answer."""

    def __init__(self, graph: Path, threads: int = 1) -> None:
        self._session = open_session(graph, threads)
        self._needed = {needed.name for needed in self._session.get_inputs()}

    def run(self, ids: Sequence[int]) -> Vectors:
        """The graph's output, with a row for each token or one for the whole text."""
        tokens = np.array(ids, np.int64)
        if "buckets" in self._needed:
            inputs = {"ids": tokens, "buckets": relative_positions(len(tokens))}
        elif "ids" in self._needed:
            inputs = {"ids": tokens}
        else:
            batch = tokens[None]
            inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        output = self._session.run(None, inputs)[0]
        return np.asarray(output, np.float32).reshape(-1, output.shape[-1])


def record_known_answer(graph: Path) -> None:
    np.save(_answer_file(graph), Network(graph).run(_KNOWN_INPUT))


def checked_network(graph: Path, threads: int = 1) -> Network:
    with refusing_damage(graph.parent):
        session = Network(graph, threads)
        known = np.load(_answer_file(graph))
        error = np.linalg.norm(session.run(_KNOWN_INPUT) - known)
        if not error <= _TOLERANCE * np.linalg.norm(known - known.mean()):
            raise ValueError("the graph's answer has changed")
    return session


@contextmanager
def refusing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception:  # Neither ONNX Runtime nor the tokenizers library has a base class for its errors.
        raise ModelUnavailableError(
            f"The built-in reader's files are damaged. Delete {folder} and run again."
        ) from None


def _answer_file(graph: Path) -> Path:
    return graph.with_suffix(".known.npy")
