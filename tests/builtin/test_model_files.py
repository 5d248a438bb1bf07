import os
import shutil
import subprocess
import sys

import pytest

from sounding.engines.builtin import files, heads
from sounding.engines.builtin.networks import checked_network
from sounding.errors import ModelUnavailableError


def test_an_unwritable_folder_names_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SOUNDING_MODELS", str(tmp_path / "file"))
    with pytest.raises(ModelUnavailableError, match="SOUNDING_MODELS"):
        files.prepared_folder()


def test_a_graph_that_is_cut_short_names_the_remedy(tmp_path):
    (tmp_path / files.VERIFIER_GRAPH).write_bytes(b"half a file")
    with pytest.raises(ModelUnavailableError, match="Delete"):
        checked_network(tmp_path / files.VERIFIER_GRAPH)


@pytest.mark.parametrize("graph", [files.FINDER_GRAPH, files.VERIFIER_GRAPH])
def test_weights_that_end_in_zeros_are_refused(tmp_path, graph):
    for path in files.prepared_folder().glob(graph.replace(".onnx", ".*")):
        shutil.copy(path, tmp_path)
    checked_network(tmp_path / graph)

    weights = (tmp_path / graph).with_suffix(".bin")
    with weights.open("r+b") as file:
        file.seek(-100_000, os.SEEK_END)
        file.write(bytes(100_000))
    with pytest.raises(ModelUnavailableError, match="damaged"):
        checked_network(tmp_path / graph)
    weights.unlink()


@pytest.mark.parametrize("changed", [heads.ADAPTER.name, heads.FINDER.name, heads.WEIGHING.name])
def test_the_digest_follows_every_weights_file(tmp_path, monkeypatch, changed):
    shipped = files.weights_digest()
    copy = shutil.copytree(heads.WEIGHTS, tmp_path / "weights")
    with (copy / changed).open("ab") as file:
        file.write(b" ")
    monkeypatch.setattr(files, "WEIGHTS", copy)
    assert files.weights_digest() != shipped


def test_telemetry_is_off_before_onnx_runtime_is_imported(tmp_path):
    # A stand-in takes the library's place, so that nothing can be sent if the setting comes too late.
    (tmp_path / "onnxruntime.py").write_text("import os\nprint(os.environ.get('ORT_DISABLE_TELEMETRY'))\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    command = [sys.executable, "-c", "import sounding.engines.builtin.reader"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert run.stdout == "1\n"
