"""Build int8 ONNX graphs of DeBERTa networks, with NumPy alone.

A graph reads one sequence at a time, so an answer never depends on what it was batched with.
"""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import numpy as np
from onnx import TensorProto, helper

from sounding.engines.builtin.builder import HEAD_SIZE, GraphBuilder
from sounding.engines.builtin.parameters import Array, Parameters

_EPSILON = 1e-7


def build_verifier(parameters: Parameters, graph: Path) -> None:
    """Write a graph that gives one row of logits for a text, and its weights beside it."""
    _build(parameters, graph, _Builder.verifier_logits)


def build_tagger(parameters: Parameters, graph: Path) -> None:
    """Write a graph that gives a row of logits for each token, and its weights beside it."""
    _build(parameters, graph, _Builder.token_logits)


def _build(parameters: Parameters, graph: Path, head: Callable[["_Builder", list[str]], str]) -> None:
    with graph.with_suffix(".bin").open("wb") as weights:
        builder = _Builder(parameters, weights)
        logits = head(builder, builder.encoder("ids", "buckets"))
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["length"]),
        helper.make_tensor_value_info("buckets", TensorProto.INT64, ["length", "length"]),
    ]
    builder.save(graph, inputs, logits)


class _Builder(GraphBuilder):
    _parameters: Parameters

    def __init__(self, parameters: Parameters, weights: BinaryIO) -> None:
        super().__init__(parameters, weights, _EPSILON)

    def encoder(self, ids: str, buckets: str) -> list[str]:
        """The output of each layer."""
        words = self._op("Gather", self._parameters.word_vectors(), ids)
        x = self._norm(self._op("Cast", words, to=TensorProto.FLOAT), "embeddings.LayerNorm")
        positions = self._positions()

        # A short text reaches few of the position buckets, so only that stretch is multiplied out.
        every_bucket = self._op("Reshape", buckets, np.array([-1]))
        first = self._op("ReduceMin", every_bucket)
        end = self._op("Add", self._op("ReduceMax", every_bucket), np.array([1]))
        index = self._op("Expand", self._op("Sub", buckets, first), np.array([positions.shape[1] // HEAD_SIZE, 1, 1]))
        indexes = index, self._op("Transpose", index, perm=[0, 2, 1])
        outputs = []
        for number in range(self._parameters.depth):
            x = self._layer(x, f"encoder.layer.{number}", positions, (first, end), indexes)
            outputs.append(x)
        return outputs

    def verifier_logits(self, layers: list[str]) -> str:
        first_token = self._op("Gather", layers[-1], np.array([0]))
        pooled = self._op("Gelu", self._dense(first_token, "pooler.dense"))
        mean = self._op("ReduceMean", layers[-1], np.array([0]))
        return self._dense(self._op("Concat", pooled, mean, axis=1), "head")

    def token_logits(self, layers: list[str]) -> str:
        middle = layers[len(layers) // 2 - 1]
        return self._dense(self._op("Concat", middle, layers[-1], axis=1), "head")

    def _positions(self) -> Array:
        weight = self._parameters.weight
        positions = weight("encoder.rel_embeddings.weight")
        standard = (positions - positions.mean(1, keepdims=True)) / np.sqrt(positions.var(1, keepdims=True) + _EPSILON)
        return np.asarray(standard * weight("encoder.LayerNorm.weight") + weight("encoder.LayerNorm.bias"))

    def _layer(self, x: str, name: str, positions: Array, stretch: tuple[str, str], indexes: tuple[str, str]) -> str:
        joined = self._linear(x, *(f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")))
        query, key, value = self._heads(joined)

        def against_positions(content: str, part: str, index: str) -> str:
            projection, weight = f"{name}.attention.self.{part}_proj", self._parameters.weight
            table = positions @ weight(f"{projection}.weight").T + weight(f"{projection}.bias")
            table = table.reshape(len(positions), -1, HEAD_SIZE).transpose(1, 0, 2)
            used = self._op("Transpose", self._op("Slice", table, *stretch, np.array([1])), perm=[0, 2, 1])
            return self._op("GatherElements", self._op("MatMul", content, used), index, axis=2)

        scores = self._op(
            "Sum",
            self._op("MatMul", query, self._op("Transpose", key, perm=[0, 2, 1])),
            against_positions(query, "key", indexes[0]),
            self._op("Transpose", against_positions(key, "query", indexes[1]), perm=[0, 2, 1]),
        )
        attention = self._op("Softmax", self._op("Mul", scores, np.array((3 * HEAD_SIZE) ** -0.5, np.float32)))
        return self._after_attention(x, attention, value, name)
