"""Fetch and prepare the built-in engine's model files, once."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sounding.engines.builtin.heads import ADAPTER, FINDER, HIGHLIGHTER, WEIGHTS
from sounding.errors import ModelUnavailableError
from sounding.frozen import fingerprint

VERIFIER_BASE = (
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
)
_EMBEDDER = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
# Raise this number when the prepared files change for the same weights.
_GRAPH_VERSION = 3

FINDER_GRAPH, VERIFIER_GRAPH, TOKENIZER = "finder.onnx", "verifier.onnx", "tokenizer.json"
HIGHLIGHTER_GRAPH = "highlighter.onnx"
EMBEDDER_GRAPH, EMBEDDER_TOKENIZER = "embedder.onnx", "embedder-tokenizer.json"


def weights_digest() -> str:
    """Changes with any file that the reader's answers depend on, the thresholds included."""
    return fingerprint(" ".join(_file_digest(path) for path in sorted(WEIGHTS.iterdir())))


def models_home() -> Path:
    return Path(os.environ.get("SOUNDING_MODELS") or user_cache_path("sounding") / "models")


def model_folder() -> Path:
    """Where the prepared files are, or will be. A copy of this folder serves a machine with no network."""
    networks = fingerprint("".join(map(_file_digest, (ADAPTER, FINDER, HIGHLIGHTER))))
    return models_home() / f"reader-{_GRAPH_VERSION}-{networks}"


def prepared_folder() -> Path:
    """`model_folder()`, made if need be."""
    return made_once(model_folder(), _prepare, "The built-in reader")


def made_once(folder: Path, prepare: Callable[[Path], None], what: str) -> Path:
    """A folder of model files. It appears whole or not at all, and only one process makes it."""
    if folder.is_dir():
        return folder
    draft = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                draft.mkdir(exist_ok=True)
                prepare(draft)
                draft.rename(folder)
    except OSError as error:
        raise ModelUnavailableError(
            f"{what} cannot be set up in {folder.parent} ({error.strerror}). "
            "Set SOUNDING_MODELS to a writable folder with 1.1 GB free."
        ) from None
    return folder


def download(model: str, revision: str, file: str, folder: Path | None = None) -> Path:
    """`folder` is the prepared folder that needs the file, if that is not the reader's."""
    from huggingface_hub import hf_hub_download

    folder = folder or model_folder()
    try:
        return Path(hf_hub_download(model, file, revision=revision))
    except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
        raise ModelUnavailableError(
            f"{model} could not be downloaded from huggingface.co ({type(error).__name__}). Check the connection and "
            f"the disk, or copy the folder {folder.name} from another machine into {folder.parent}."
        ) from None


@cache
def _file_digest(path: Path) -> str:
    return fingerprint(path.read_bytes())


def _prepare(folder: Path) -> None:
    from sounding.engines.builtin.graph import build_tagger, build_verifier
    from sounding.engines.builtin.networks import record_known_answer
    from sounding.engines.builtin.parameters import Parameters

    print("Setting up the built-in reader. This happens once, and downloads about 1 GB.", file=sys.stderr)
    shutil.copyfile(download(*_EMBEDDER, "onnx/model.onnx"), folder / EMBEDDER_GRAPH)
    shutil.copyfile(download(*_EMBEDDER, "tokenizer.json"), folder / EMBEDDER_TOKENIZER)
    shutil.copyfile(download(*VERIFIER_BASE, "tokenizer.json"), folder / TOKENIZER)
    published = download(*VERIFIER_BASE, "model.safetensors")
    build_tagger(Parameters([FINDER], published), folder / FINDER_GRAPH)
    # The highlighter stores no word vectors, and uses the finder's.
    build_tagger(Parameters([FINDER, HIGHLIGHTER], published), folder / HIGHLIGHTER_GRAPH)
    build_verifier(Parameters([ADAPTER], published), folder / VERIFIER_GRAPH)
    for graph in (FINDER_GRAPH, HIGHLIGHTER_GRAPH, VERIFIER_GRAPH, EMBEDDER_GRAPH):
        record_known_answer(folder / graph)
