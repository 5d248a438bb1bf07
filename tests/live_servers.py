"""Real model servers on free loopback ports, for the live tests and the speed benchmark."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

MODELS = {"smollm2:135m": "HuggingFaceTB/SmolLM2-135M-Instruct", "smollm2:1.7b": "HuggingFaceTB/SmolLM2-1.7B-Instruct"}
_TOOLS = Path(__file__).parent.parent / ".tools"
_STORE = user_cache_path("sounding") / "test-models"
_START_SECONDS = 120
_CHATML = '''TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop "<|im_end|>"
'''


@dataclass(frozen=True)
class Running:
    url: str
    pid: int
    log: Path


def program(name):
    """Where `.ci/model-servers` put it, or else on PATH; None if it is in neither."""
    return shutil.which(name, path=_TOOLS / name / "bin") or shutil.which(name)


@contextmanager
def ollama(model, **environment):
    """An Ollama that has `model` in 8 bits. The model is made once, and kept in the user's cache."""
    port = _free_port()
    environment |= {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_MODELS": str(_STORE), "OLLAMA_NO_CLOUD": "1"}
    _STORE.mkdir(parents=True, exist_ok=True)
    # Without this, a starting Ollama deletes the half-made files of another.
    environment["OLLAMA_NOPRUNE"] = "1"
    with _serve([program("ollama"), "serve"], port, "/api/version", environment) as server:
        with FileLock(_STORE / "lock"):
            if httpx.post(f"{server.url}/api/show", json={"model": model}, trust_env=False, timeout=60).is_error:
                _create(model, environment)
        yield server


@contextmanager
def llama_server(ollama_server, model, *arguments):
    """llama.cpp on the weights that Ollama converted."""
    shown = httpx.post(f"{ollama_server.url}/api/show", json={"model": model}, trust_env=False, timeout=60).json()
    weights = next(line[5:] for line in shown["modelfile"].splitlines() if line.startswith("FROM "))
    port = _free_port()
    command = [program("llama-server"), "--model", weights, "--host", "127.0.0.1", "--port", str(port), *arguments]
    with _serve(command, port, "/health", {}) as server:
        yield server


def _create(model, environment):
    # Ollama refuses the symbolic links of Hugging Face's own cache.
    with tempfile.TemporaryDirectory(dir=_STORE) as folder:
        files = ["config.json", "generation_config.json", "model.safetensors", "special_tokens_map.json", "tokenizer*"]
        snapshot_download(MODELS[model], local_dir=folder, allow_patterns=files)
        recipe = Path(folder) / "Modelfile"
        recipe.write_text(f"FROM .\n{_CHATML}")
        command = [program("ollama"), "create", model, "--quantize", "q8_0", "--file", recipe]
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _serve(command, port, health, environment):
    url = f"http://127.0.0.1:{port}"
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        process = subprocess.Popen(command, env=os.environ | environment, stdout=log, stderr=log, process_group=0)
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(url + health):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{Path(log.name).read_text()[-2000:]}")
                time.sleep(0.2)
            yield Running(url, process.pid, Path(log.name))
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False
