"""Build int8 ONNX graphs of DeBERTa networks, with NumPy alone.

A graph reads one sequence at a time, so an answer never depends on what it was batched with.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper, save

from sounding.engines.builtin.parameters import Array, Parameters

_HEAD_SIZE = 64
_EPSILON = 1e-7
_PAGE_BYTES = 65536
# Weights use 7 bits. With 8, x86 processors without VNNI overflow in their fast kernel.
_LARGEST_WEIGHT = 63


def build_verifier(parameters: Parameters, graph: Path) -> None:
    """Write a graph that gives one row of logits for a text, and its weights beside it."""
    _build(parameters, graph, _Builder.verifier_logits)


def build_finder(parameters: Parameters, graph: Path) -> None:
    """Write a graph that gives a row of logits for each token, and its weights beside it."""
    _build(parameters, graph, _Builder.finder_logits)


def _build(parameters: Parameters, graph: Path, head: Callable[["_Builder", list[str]], str]) -> None:
    with graph.with_suffix(".bin").open("wb") as weights:
        builder = _Builder(parameters, weights)
        logits = head(builder, builder.encoder("ids", "buckets"))
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["length"]),
        helper.make_tensor_value_info("buckets", TensorProto.INT64, ["length", "length"]),
    ]
    outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)]
    body = helper.make_graph(builder.nodes, graph.stem, inputs, outputs, builder.constants)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    save(helper.make_model(body, opset_imports=opsets, ir_version=10), graph)


class _Builder:
    def __init__(self, parameters: Parameters, weights: BinaryIO) -> None:
        self._parameters, self._weights = parameters, weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def encoder(self, ids: str, buckets: str) -> list[str]:
        """The output of each layer."""
        words = self._op("Gather", self._parameters.word_vectors(), ids)
        x = self._norm(self._op("Cast", words, to=TensorProto.FLOAT), "embeddings.LayerNorm")
        positions = self._positions()

        # A short text reaches few of the position buckets, so only that stretch is multiplied out.
        every_bucket = self._op("Reshape", buckets, np.array([-1]))
        first = self._op("ReduceMin", every_bucket)
        end = self._op("Add", self._op("ReduceMax", every_bucket), np.array([1]))
        index = self._op("Expand", self._op("Sub", buckets, first), np.array([positions.shape[1] // _HEAD_SIZE, 1, 1]))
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

    def finder_logits(self, layers: list[str]) -> str:
        middle = layers[len(layers) // 2 - 1]
        return self._dense(self._op("Concat", middle, layers[-1], axis=1), "head")

    def _positions(self) -> Array:
        weight = self._parameters.weight
        positions = weight("encoder.rel_embeddings.weight")
        standard = (positions - positions.mean(1, keepdims=True)) / np.sqrt(positions.var(1, keepdims=True) + _EPSILON)
        return np.asarray(standard * weight("encoder.LayerNorm.weight") + weight("encoder.LayerNorm.bias"))

    def _layer(self, x: str, name: str, positions: Array, stretch: tuple[str, str], indexes: tuple[str, str]) -> str:
        joined = self._linear(x, *(f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")))
        by_head = self._op("Reshape", joined, np.array([0, 3, -1, _HEAD_SIZE]))
        by_part = self._op("Transpose", by_head, perm=[1, 2, 0, 3])
        query, key, value = (self._op("Gather", by_part, np.array(part)) for part in range(3))

        def against_positions(content: str, part: str, index: str) -> str:
            projection, weight = f"{name}.attention.self.{part}_proj", self._parameters.weight
            table = positions @ weight(f"{projection}.weight").T + weight(f"{projection}.bias")
            table = table.reshape(len(positions), -1, _HEAD_SIZE).transpose(1, 0, 2)
            used = self._op("Transpose", self._op("Slice", table, *stretch, np.array([1])), perm=[0, 2, 1])
            return self._op("GatherElements", self._op("MatMul", content, used), index, axis=2)

        scores = self._op(
            "Sum",
            self._op("MatMul", query, self._op("Transpose", key, perm=[0, 2, 1])),
            against_positions(query, "key", indexes[0]),
            self._op("Transpose", against_positions(key, "query", indexes[1]), perm=[0, 2, 1]),
        )
        attention = self._op("Softmax", self._op("Mul", scores, np.array((3 * _HEAD_SIZE) ** -0.5, np.float32)))
        mixed = self._op("Transpose", self._op("MatMul", attention, value), perm=[1, 0, 2])
        mixed = self._linear(self._op("Reshape", mixed, np.array([0, -1])), f"{name}.attention.output.dense")
        x = self._norm(self._op("Add", x, mixed), f"{name}.attention.output.LayerNorm")
        widened = self._op("Gelu", self._linear(x, f"{name}.intermediate.dense"))
        narrowed = self._linear(widened, f"{name}.output.dense")
        return self._norm(self._op("Add", x, narrowed), f"{name}.output.LayerNorm")

    def _linear(self, x: str, *names: str) -> str:
        """An int8 layer, or several of one input side by side.

        A few of DeBERTa's channels and tokens have huge activations, which would leave the rest no precision. So
        part of each channel's range is moved into the weights, and each token is scaled by itself.
        """
        weight = np.concatenate([self._parameters.adapted_weight(name) for name in names])
        bias = np.concatenate([self._parameters.weight(f"{name}.bias") for name in names])
        peak = np.maximum(self._parameters.weight(f"{names[0]}.peak"), 0.5)
        shift = np.sqrt(peak / np.maximum(np.abs(weight).max(0), 1e-3))
        weight *= shift
        step = np.maximum(np.abs(weight).max(1), 1e-8) / _LARGEST_WEIGHT
        rounded = np.rint(weight / step[:, None]).astype(np.int8).T

        x = self._op("Mul", x, 1 / shift)
        size = self._op("ReduceMax", self._op("Abs", x), np.array([1]))
        product = self._op("DynamicQuantizeMatMul", self._op("Div", x, size), rounded, step, domain="com.microsoft")
        return self._op("Add", self._op("Mul", product, size), bias)

    def _dense(self, x: str, name: str) -> str:
        return self._op("Gemm", x, *self._weight_and_bias(name), transB=1)

    def _norm(self, x: str, name: str) -> str:
        return self._op("LayerNormalization", x, *self._weight_and_bias(name), epsilon=_EPSILON)

    def _weight_and_bias(self, name: str) -> tuple[Array, Array]:
        return self._parameters.weight(f"{name}.weight"), self._parameters.weight(f"{name}.bias")

    def _op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self.constants)}"
        if value.nbytes < _PAGE_BYTES:
            self.constants.append(numpy_helper.from_array(value, name))
            return name
        # Large tensors start on a page boundary, so that they can be mapped into memory and not copied.
        self._weights.write(bytes(-self._weights.tell() % _PAGE_BYTES))
        tensor = TensorProto(
            name=name,
            dims=value.shape,
            data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": value.nbytes}
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._weights.write(np.ascontiguousarray(value).data)
        self.constants.append(tensor)
        return name
