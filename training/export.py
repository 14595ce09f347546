"""Write the network as int8 ONNX, and read it back.

The graph is laid out by hand from ONNX Runtime's fused operators. It reads one sentence at a time,
so there is no padding, and a sentence's scores never depend on its neighbours.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .examples import FUNCTIONS, NAME_LABELS
from .network import HEADS, LAYERS, LONGEST_SPAN, NORM_EPSILON, Labels, Network

_FUSED = "com.microsoft"
# Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow.
_WEIGHT_RANGE, _EMBEDDING_RANGE = 63, 127
_LAST = np.iinfo(np.int64).max


class _Builder:
    """Collects nodes. Stored tensors keep their PyTorch names, so `load` can find them."""

    def __init__(self, network: Network) -> None:
        self.weights = {name: value.numpy() for name, value in network.state_dict().items()}
        self.nodes: list[onnx.NodeProto] = []
        self.stored: dict[str, NDArray[Any]] = {}

    def constant(self, value: object) -> str:
        name = f"constant{len(self.stored)}"
        self.stored[name] = np.asarray(value)
        return name

    def exact(self, name: str) -> str:
        self.stored[name] = self.weights[name]
        return name

    def rounded(self, name: str, limit: int) -> tuple[str, str]:
        weight = self.weights[name]
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-8) / limit
        self.stored[name] = np.round(weight / scale[:, None]).astype(np.int8)
        self.stored[f"{name}.scale"] = scale.astype(np.float32)
        return name, f"{name}.scale"

    def node(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:  # noqa: ANN401
        output = output or f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def linear(self, value: str, name: str) -> str:
        weight, scale = self.rounded(f"{name}.weight", _WEIGHT_RANGE)
        inputs = (value, self.node("Transpose", weight), scale, "", self.exact(f"{name}.bias"))
        return self.node("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def gelu(self, value: str) -> str:
        return self.node("Gelu", value, domain=_FUSED)

    def add_and_norm(self, value: str, other: str, name: str) -> str:
        total = self.node("Add", value, other)
        parameters = self.exact(f"{name}.weight"), self.exact(f"{name}.bias")
        return self.node("LayerNormalization", total, *parameters, epsilon=NORM_EPSILON)

    def rows(self, value: str, first: int, stop: int) -> str:
        return self.node("Slice", value, self.constant([first]), self.constant([stop]))


def _embed(graph: _Builder) -> str:
    table, scales = graph.rounded("pieces.weight", _EMBEDDING_RANGE)
    pieces = graph.node("Cast", graph.node("Gather", table, "pieces"), to=TensorProto.FLOAT)
    scale = graph.node("Unsqueeze", graph.node("Gather", scales, "pieces"), graph.constant([1]))
    length = graph.node("Shape", "pieces")
    places = graph.node("Slice", graph.exact("positions.weight"), graph.constant([0]), length)
    extra = graph.node("Add", places, graph.node("Gather", graph.exact("shapes.weight"), "shapes"))
    states = graph.add_and_norm(graph.node("Mul", pieces, scale, output="vectors"), extra, "norm")
    return graph.node("Unsqueeze", states, graph.constant([0]))


def _layer(graph: _Builder, states: str, name: str) -> str:
    parts = [f"{name}.{part}" for part in ("query", "key", "value")]
    joined = graph.linear(states, f"{name}.attend")
    graph.nodes.append(helper.make_node("Split", [joined], parts, axis=2))
    context = graph.node("MultiHeadAttention", *parts, num_heads=HEADS, domain=_FUSED)
    states = graph.add_and_norm(states, graph.linear(context, f"{name}.mix"), f"{name}.mix_norm")
    inner = graph.linear(graph.gelu(graph.linear(states, f"{name}.widen")), f"{name}.narrow")
    return graph.add_and_norm(states, inner, f"{name}.narrow_norm")


def _phrases(graph: _Builder, marked: str, words: str) -> None:
    """Score every span, and label those whose odds pass the `beam` input."""
    before, after = graph.rows(marked, 0, -2), graph.rows(marked, 2, _LAST)
    opening = graph.gelu(graph.linear(graph.node("Concat", before, words, axis=1), "opening"))
    closing = graph.gelu(graph.linear(graph.node("Concat", words, after, axis=1), "closing"))
    count = graph.node("Gather", graph.node("Shape", words), graph.constant(0))
    places = graph.node("Range", graph.constant(0), count, graph.constant(1))
    gaps = graph.node("Sub", places, graph.node("Unsqueeze", places, graph.constant([1])))
    lengths = graph.node("Clip", gaps, graph.constant(0), graph.constant(LONGEST_SPAN - 1))
    bias = graph.node("Gather", graph.exact("length_bias.weight"), lengths)
    pairs = graph.node("Gemm", graph.linear(opening, "pairing"), closing, transB=1, alpha=0.25)
    odds = graph.node("Add", pairs, graph.node("Squeeze", bias, graph.constant([2])))
    forward = graph.node("GreaterOrEqual", gaps, graph.constant(0))
    kept = graph.node("NonZero", graph.node("And", forward, graph.node("Greater", odds, "beam")))
    spans = graph.node("Transpose", kept, output="spans")
    graph.node("GatherND", odds, spans, output="odds")
    firsts, lasts = (graph.node("Gather", kept, graph.constant(end)) for end in (0, 1))
    ends = graph.node("Gather", opening, firsts), graph.node("Gather", closing, lasts)
    length = graph.node(
        "Gather", graph.exact("length.weight"), graph.node("GatherND", lengths, spans)
    )
    hidden = graph.linear(graph.node("Concat", *ends, axis=1), "phrase")
    hidden = graph.gelu(graph.node("Add", hidden, length))
    graph.node("LogSoftmax", graph.linear(hidden, "category"), output="categories")
    graph.node("Identity", graph.linear(hidden, "function"), output="functions")


def save(network: Network, labels: Labels, path: Path) -> None:
    """Write the model, with its labels in its metadata."""
    graph = _Builder(network)
    states = _embed(graph)
    for index in range(LAYERS):
        states = _layer(graph, states, f"layers.{index}")
    marked = graph.node("Gather", graph.node("Squeeze", states, graph.constant([0])), "firsts")
    words = graph.rows(marked, 1, -1)
    graph.node("ArgMax", graph.linear(words, "tag"), axis=1, keepdims=0, output="tags")
    graph.node("LogSoftmax", graph.linear(words, "name"), output="names")
    _phrases(graph, marked, words)

    whole, real, describe = TensorProto.INT64, TensorProto.FLOAT, helper.make_tensor_value_info
    inputs = [describe(name, whole, [None]) for name in ("pieces", "shapes", "firsts")]
    outputs = [describe("tags", whole, [None]), describe("spans", whole, [None, 2])]
    outputs += [describe("odds", real, [None])]
    outputs += [describe(name, real, [None, None]) for name in ("names", "categories", "functions")]
    outputs += [describe("vectors", real, [None, None])]  # for `lasie ontology suggest`
    stored = [numpy_helper.from_array(value, name) for name, value in graph.stored.items()]
    model = helper.make_model(
        helper.make_graph(
            graph.nodes, "lasie", [*inputs, describe("beam", real, [])], outputs, stored
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    names = vars(labels) | {"names": NAME_LABELS, "functions": FUNCTIONS}
    helper.set_model_props(model, {key: json.dumps(value) for key, value in names.items()})
    onnx.save(model, path)


def load(path: Path) -> tuple[Network, Labels]:
    """Rebuild a trainable network from an exported model."""
    model = onnx.load(path)
    names = {entry.key: json.loads(entry.value) for entry in model.metadata_props}
    labels = Labels(names["tags"], names["categories"])
    stored = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in model.graph.initializer}
    network = Network(labels)
    network.load_state_dict(
        {
            name: stored[name] * stored.get(f"{name}.scale", torch.ones(1))[:, None]
            if stored[name].dtype == torch.int8
            else stored[name]
            for name in network.state_dict()
        }
    )
    return network, labels
