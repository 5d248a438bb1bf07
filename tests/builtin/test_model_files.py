import pytest

from sounding.engines.builtin import files
from sounding.engines.builtin.encoders import Entailment
from sounding.errors import ModelUnavailableError


def test_an_unwritable_folder_names_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SOUNDING_MODELS", str(tmp_path / "file"))
    with pytest.raises(ModelUnavailableError, match="SOUNDING_MODELS"):
        files.prepared_folder()


def test_damaged_files_name_the_remedy(tmp_path):
    (tmp_path / files.READER_GRAPH).write_bytes(b"half a file")
    with pytest.raises(ModelUnavailableError, match="Delete"):
        Entailment(tmp_path)
