"""A server's embedding model."""

from collections.abc import Sequence

import numpy as np

from sounding.engines.servers.server import Server
from sounding.errors import ModelReplyError
from sounding.model import ModelInfo, Vectors

_TEXTS_A_CALL = 16


class ServerEmbedder:
    def __init__(self, server: Server) -> None:
        self._server = server

    @property
    def info(self) -> ModelInfo:
        return self._server.info

    def embed(self, texts: Sequence[str]) -> Vectors:
        _ = self._server.description  # Refuses a forwarded model before it gets any text.
        texts = [text.encode(errors="replace").decode() for text in texts]
        batches = (texts[start : start + _TEXTS_A_CALL] for start in range(0, len(texts), _TEXTS_A_CALL))
        try:
            vectors = np.array([row for batch in batches for row in self._server.embed(batch)], np.float32)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            usable = vectors.ndim == 2 and len(vectors) == len(texts) and np.isfinite(lengths).all() and lengths.all()
        except (TypeError, ValueError, ModelReplyError):
            usable = False
        if not usable:
            raise ModelReplyError(f"{self._server.spec} did not give a vector for each text. Use an embedding model.")
        return np.asarray(vectors / lengths, np.float32)
