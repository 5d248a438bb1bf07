"""The two ONNX models, each run on one text at a time."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer

from sounding.engines.builtin import files
from sounding.engines.builtin.inputs import load_tokenizer, plain, relative_positions, token_ids
from sounding.errors import ModelUnavailableError
from sounding.model import Dialogue, Vectors

_EMBEDDER_TOKENS = 254
_REMEMBERED_VECTORS = 2048


def _int8_overflows(folder: Path) -> bool:
    """True on x86 processors without VNNI, which need a slower kernel to get the right answer."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    probe = onnxruntime.InferenceSession(folder / files.PROBE_GRAPH, options, providers=["CPUExecutionProvider"])
    [mean] = probe.run(None, {"x": np.ones(probe.get_inputs()[0].shape, np.float32)})
    return not np.allclose(mean, 1, atol=0.01)


def _open(folder: Path, graph: str, tokenizer: str) -> tuple[onnxruntime.InferenceSession, CompiledTokenizer]:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Texts run side by side on threads of their own, which scales better than sharing out one short text.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    try:
        if _int8_overflows(folder):
            options.add_session_config_entry("session.x64quantprecision", "1")
        session = onnxruntime.InferenceSession(folder / graph, options, providers=["CPUExecutionProvider"])
        return session, load_tokenizer(folder / tokenizer)
    except Exception:  # Neither library has a base class for its errors.
        raise ModelUnavailableError(
            f"The built-in reader's files are damaged. Delete {folder} and run again."
        ) from None


class Entailment:
    def __init__(self, folder: Path) -> None:
        self._session, self._tokenizer = _open(folder, files.READER_GRAPH, files.READER_TOKENIZER)

    def logits(self, dialogue: Dialogue, claim: str) -> Vectors:
        ids = token_ids(self._tokenizer, dialogue, claim)
        inputs = {"ids": np.array(ids, np.int64), "buckets": relative_positions(len(ids))}
        return np.asarray(self._session.run(None, inputs)[0][0], np.float32)


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._session, self._tokenizer = _open(folder, files.EMBEDDER_GRAPH, files.EMBEDDER_TOKENIZER)
        # The scorer and the note embed the same sentences, and every transcript the same cues.
        self.vector = lru_cache(_REMEMBERED_VECTORS)(self._vector)

    def _vector(self, text: str) -> Vectors:
        """The mean over all of the text's tokens. A long text is read in parts."""
        opening, *words, closing = self._tokenizer.encode(plain(text)).ids
        states = []
        for start in range(0, max(len(words), 1), _EMBEDDER_TOKENS):
            ids = np.array([[opening, *words[start : start + _EMBEDDER_TOKENS], closing]], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            states.append(self._session.run(None, inputs)[0][0])
        mean = np.concatenate(states).mean(0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
