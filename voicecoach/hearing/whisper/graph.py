"""The parts of a transformer as ONNX nodes, with 8-bit weights."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from voicecoach.audio.sound import Samples

HEAD_WIDTH = 64
_RUNTIME = "com.microsoft"
# Signed products are twice as quick as unsigned, but without VNNI they overflow past 7 bits.
_LARGEST_WEIGHT = 64


class Graph:
    """Each method adds nodes, and returns the name of their result. `name` is a layer's."""

    def __init__(self, weights: Mapping[str, Samples]) -> None:
        self._weights = weights
        self._width = len(weights["layer_norm.weight"])
        self.head_count = self._width // HEAD_WIDTH
        self._graph = helper.make_graph([], "whisper", [], [])
        self._matrices: dict[str, tuple[str, str]] = {}

    def input(self, name: str, shape: list[int | None], kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, value: str, name: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *given: Any, **attributes: Any) -> str:
        """Whatever is `given` that is not a name becomes a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in given]
        result = f"node{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def reshaped(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain=_RUNTIME)

    def linear(self, name: str, rows: str) -> str:
        # The runtime scales all rows alike, and one row's outliers would drown the others.
        peaks = self.op("ReduceMax", self.op("Abs", rows), axes=[-1])
        peaks = self.op("Add", peaks, np.float32(1e-12))
        level = self.op("Div", rows, peaks)
        product = self.op("DynamicQuantizeMatMul", level, *self._matrix(name), domain=_RUNTIME)
        product = self.op("Mul", product, peaks)
        bias = self._weights.get(f"{name}.bias")
        return product if bias is None else self.op("Add", product, bias)

    def normal(self, name: str, rows: str) -> str:
        return self.op("LayerNormalization", rows, *self._pair(name))

    def convolved(self, name: str, rows: str, stride: int = 1, groups: int = 1) -> str:
        """Along time, which is the first axis."""
        weight, bias = self._pair(name)
        columns = self.op("Unsqueeze", self.op("Transpose", rows), np.array([0]))
        pads = [weight.shape[2] // 2] * 2
        columns = self.op("Conv", columns, weight, bias, strides=[stride], pads=pads, group=groups)
        return self.op("Transpose", self.op("Squeeze", columns, np.array([0])))

    def heads(self, name: str, rows: str) -> str:
        product = self.reshaped(self.linear(name, rows), -1, self.head_count, HEAD_WIDTH)
        return self.op("Transpose", product, perm=(1, 0, 2))

    def scores(self, name: str, rows: str, keys: str) -> str:
        queries, scale = self.heads(f"{name}.q_proj", rows), HEAD_WIDTH**-0.5
        return self.op("FusedMatMul", queries, keys, alpha=scale, transB=1, domain=_RUNTIME)

    def attended(self, name: str, scores: str, values: str) -> str:
        heads = self.op("MatMul", self.op("Softmax", scores), values)
        rows = self.reshaped(self.op("Transpose", heads, perm=(1, 0, 2)), -1, self._width)
        return self.linear(f"{name}.out_proj", rows)

    def fed_forward(self, name: str, rows: str) -> str:
        hidden = self.linear(f"{name}.fc1", self.normal(f"{name}.final_layer_norm", rows))
        return self.op("Add", rows, self.linear(f"{name}.fc2", self.gelu(hidden)))

    def encoder_stem(self, mel: str) -> str:
        rows = self.gelu(self.convolved("conv2", self.gelu(self.convolved("conv1", mel)), 2))
        count = self.op("Shape", rows, end=1)
        places = self.op("Slice", self._weights["embed_positions.weight"], np.array([0]), count)
        return self.op("Add", rows, places)

    def encoder_layer(self, layer: int, rows: str) -> str:
        name = f"layers.{layer}.self_attn"
        normal = self.normal(f"{name}_layer_norm", rows)
        scores = self.scores(name, normal, self.heads(f"{name}.k_proj", normal))
        attended = self.attended(name, scores, self.heads(f"{name}.v_proj", normal))
        return self.fed_forward(f"layers.{layer}", self.op("Add", rows, attended))

    def embedded(self, tokens: str, places: str) -> str:
        """From the same matrix that gives the logits."""
        matrix, scales = self._matrix("embed_tokens")
        columns = self.op("Cast", self.op("Gather", matrix, tokens, axis=1), to=TensorProto.FLOAT)
        rows = self.op("Transpose", self.op("Mul", columns, self.op("Gather", scales, tokens)))
        return self.op(
            "Add", rows, self.op("Gather", self._weights["embed_positions.weight"], places)
        )

    def save(self, path: Path) -> None:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        onnx.save(helper.make_model(self._graph, opset_imports=versions, ir_version=8), path)

    def _pair(self, name: str) -> tuple[Samples, Samples]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _matrix(self, name: str) -> tuple[str, str]:
        """In whole numbers, and the scale of each column."""
        if name not in self._matrices:
            weight = self._weights[f"{name}.weight"]
            scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_WEIGHT
            rounded = np.rint(weight / scales[:, None]).astype(np.int8)
            self._matrices[name] = self._constant(rounded.T), self._constant(scales)
        return self._matrices[name]

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
