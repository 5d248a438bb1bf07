"""Build the int8 ONNX graph from DeBERTa's published weights and our adapter, with NumPy alone.

The graph reads one sequence at a time, so an answer never depends on what it was batched with.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper, save
from safetensors import safe_open
from safetensors.numpy import load_file

Array = NDArray[Any]

_HEAD_SIZE = 64
_EPSILON = 1e-7
_PROBE_SIZE = 64
_PAGE_BYTES = 65536
_WEIGHTS_FILE = "weights.bin"


def build(base: Path, adapter: Path, graph: Path) -> None:
    """Write `graph`, and its weights beside it."""
    with (graph.parent / _WEIGHTS_FILE).open("wb") as weights:
        builder = _Builder(base, load_file(adapter), weights)
        logits = builder.network("ids", "buckets")
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["length"]),
        helper.make_tensor_value_info("buckets", TensorProto.INT64, ["length", "length"]),
    ]
    outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)]
    _save(helper.make_graph(builder.nodes, "reader", inputs, outputs, builder.constants), graph)


def build_probe(graph: Path) -> None:
    """Write a graph that averages its input's columns through the largest int8 products, which some CPUs clip."""
    weight, step = np.full((_PROBE_SIZE, _PROBE_SIZE), 127, np.int8), np.array(1 / 127 / _PROBE_SIZE, np.float32)
    node = helper.make_node("DynamicQuantizeMatMul", ["x", "weight", "step"], ["y"], domain="com.microsoft")
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, weight.shape) for name in "xy")
    constants = [numpy_helper.from_array(weight, "weight"), numpy_helper.from_array(step, "step")]
    _save(helper.make_graph([node], "probe", [x], [y], constants), graph)


def _save(body: GraphProto, path: Path) -> None:
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    save(helper.make_model(body, opset_imports=opsets, ir_version=10), path)


class _Builder:
    def __init__(self, base: Path, adapter: dict[str, Array], weights: BinaryIO) -> None:
        self._base, self._adapter, self._weights = base, adapter, weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def network(self, ids: str, buckets: str) -> str:
        words = self._op("Gather", self._stored("deberta.embeddings.word_embeddings.weight"), ids)
        x = self._norm(self._op("Cast", words, to=TensorProto.FLOAT), "embeddings.LayerNorm")
        positions = self._base_weight("encoder.rel_embeddings.weight")
        positions = (positions - positions.mean(1, keepdims=True)) / np.sqrt(positions.var(1, keepdims=True) + _EPSILON)
        positions = positions * self._base_weight("encoder.LayerNorm.weight") + self._base_weight(
            "encoder.LayerNorm.bias"
        )

        # A short text reaches few of the position buckets, so only that stretch is multiplied out.
        first = self._op("ReduceMin", self._op("Reshape", buckets, np.array([-1])))
        end = self._op("Add", self._op("ReduceMax", self._op("Reshape", buckets, np.array([-1]))), np.array([1]))
        index = self._op("Expand", self._op("Sub", buckets, first), np.array([positions.shape[1] // _HEAD_SIZE, 1, 1]))
        indexes = index, self._op("Transpose", index, perm=[0, 2, 1])
        for number in range(sum(name.endswith("query_proj.peak") for name in self._adapter)):
            x = self._layer(x, f"encoder.layer.{number}", positions, (first, end), indexes)

        pooler = (
            self._stored("pooler.dense.weight").astype(np.float32),
            self._stored("pooler.dense.bias").astype(np.float32),
        )
        pooled = self._op("Gelu", self._op("Gemm", self._op("Gather", x, np.array([0])), *pooler, transB=1))
        features = self._op("Concat", pooled, self._op("ReduceMean", x, np.array([0])), axis=1)
        return self._op("Gemm", features, self._adapter["head.weight"], self._adapter["head.bias"], transB=1)

    def _layer(self, x: str, name: str, positions: Array, stretch: tuple[str, str], indexes: tuple[str, str]) -> str:
        joined = self._linear(x, *(f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")))
        by_head = self._op(
            "Transpose", self._op("Reshape", joined, np.array([0, 3, -1, _HEAD_SIZE])), perm=[1, 2, 0, 3]
        )
        query, key, value = (self._op("Gather", by_head, np.array(part)) for part in range(3))

        def against_positions(content: str, part: str, index: str) -> str:
            projection = f"{name}.attention.self.{part}_proj"
            table = positions @ self._base_weight(f"{projection}.weight").T + self._base_weight(f"{projection}.bias")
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
        weight = np.concatenate([self._adapted_weight(name) for name in names])
        bias = np.concatenate([self._base_weight(f"{name}.bias") for name in names])
        peak = np.maximum(self._adapter[f"{names[0]}.peak"].astype(np.float32), 0.5)
        shift = np.sqrt(peak / np.maximum(np.abs(weight).max(0), 1e-3))
        weight *= shift
        step = np.maximum(np.abs(weight).max(1), 1e-8) / 127
        rounded = np.rint(weight / step[:, None]).astype(np.int8).T

        x = self._op("Mul", x, 1 / shift)
        size = self._op("ReduceMax", self._op("Abs", x), np.array([1]))
        product = self._op("DynamicQuantizeMatMul", self._op("Div", x, size), rounded, step, domain="com.microsoft")
        return self._op("Add", self._op("Mul", product, size), bias)

    def _adapted_weight(self, name: str) -> Array:
        weight = self._base_weight(f"{name}.weight")
        if f"{name}.up" in self._adapter:
            weight += self._adapter[f"{name}.up"].astype(np.float32) @ self._adapter[f"{name}.down"].astype(np.float32)
        return weight

    def _norm(self, x: str, name: str) -> str:
        scale, bias = self._base_weight(f"{name}.weight"), self._base_weight(f"{name}.bias")
        return self._op("LayerNormalization", x, scale, bias, epsilon=_EPSILON)

    def _base_weight(self, name: str) -> Array:
        return self._stored(f"deberta.{name}").astype(np.float32)

    def _stored(self, name: str) -> Array:
        # Opened for each tensor, so that the whole file is never in memory at once.
        with safe_open(self._base, "numpy") as stored:
            return np.asarray(stored.get_tensor(name))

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
        self._weights.write(bytes(-self._weights.tell() % _PAGE_BYTES))
        tensor = TensorProto(
            name=name,
            dims=value.shape,
            data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, entry in (("location", _WEIGHTS_FILE), ("offset", self._weights.tell()), ("length", value.nbytes)):
            tensor.external_data.add(key=key, value=str(entry))
        self._weights.write(np.ascontiguousarray(value).data)
        self.constants.append(tensor)
        return name
