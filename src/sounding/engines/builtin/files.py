"""Fetch and prepare the built-in engine's model files, once."""

import json
import os
import shutil
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from safetensors import safe_open

from sounding.engines.builtin.heads import ADAPTER
from sounding.errors import ModelUnavailableError
from sounding.frozen import fingerprint

_EMBEDDER = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
# Raise it when graph.py changes what it builds.
_GRAPH_VERSION = 2

READER_GRAPH, READER_TOKENIZER = "reader.onnx", "reader-tokenizer.json"
PROBE_GRAPH = "probe.onnx"
EMBEDDER_GRAPH, EMBEDDER_TOKENIZER = "embedder.onnx", "embedder-tokenizer.json"


@cache
def weights_digest() -> str:
    return fingerprint(ADAPTER.read_bytes())


def model_folder() -> Path:
    """Where the prepared files are, or will be. A copy of this folder serves a machine with no network."""
    home = Path(os.environ.get("SOUNDING_MODELS") or user_cache_path("sounding") / "models")
    return home / f"reader-{_GRAPH_VERSION}-{weights_digest()}"


def prepared_folder() -> Path:
    """`model_folder()`, made if need be. It appears whole or not at all, and only one process makes it."""
    folder = model_folder()
    if folder.is_dir():
        return folder
    draft = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                draft.mkdir(exist_ok=True)
                _prepare(draft)
                draft.rename(folder)
    except OSError as error:
        raise ModelUnavailableError(
            f"The built-in reader cannot be set up in {folder.parent} ({error.strerror}). "
            "Set SOUNDING_MODELS to a writable folder with 1 GB free."
        ) from None
    return folder


def _prepare(folder: Path) -> None:
    from sounding.engines.builtin.graph import build, build_probe

    print("Setting up the built-in reader. This happens once, and downloads about 1 GB.", file=sys.stderr)
    with safe_open(ADAPTER, "numpy") as adapter:
        base = json.loads(adapter.metadata()["base"])
    shutil.copyfile(_download(*_EMBEDDER, "onnx/model.onnx"), folder / EMBEDDER_GRAPH)
    shutil.copyfile(_download(*_EMBEDDER, "tokenizer.json"), folder / EMBEDDER_TOKENIZER)
    shutil.copyfile(_download(base[0], base[1], "tokenizer.json"), folder / READER_TOKENIZER)
    build(_download(base[0], base[1], "model.safetensors"), ADAPTER, folder / READER_GRAPH)
    build_probe(folder / PROBE_GRAPH)


def _download(model: str, revision: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model, file, revision=revision))
    except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
        raise ModelUnavailableError(
            f"{model} could not be downloaded from huggingface.co ({type(error).__name__}). Check the connection and "
            f"the disk, or copy the folder {model_folder().name} from another machine into {model_folder().parent}."
        ) from None
