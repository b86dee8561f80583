"""Builds the spotter's network in ONNX, from Whisper's encoder and what training added to it."""

from pathlib import Path

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, GRAPH, STREAMS
from voicecoach.hearing.whisper.convert import published
from voicecoach.hearing.whisper.graph import Graph

# Whisper's lower layers hear the whole sound. The upper ones hear each voice, at half the rate.
SHARED_LAYERS, STREAM_LAYERS = 3, 2


def convert(source: Path, target: Path, trained: Path) -> None:
    with np.load(trained) as stored:
        weights = published(source, "encoder") | {
            k: v.astype(np.float32) for k, v in stored.items()
        }
    for name in [name.removesuffix(".up") for name in weights if name.endswith(".up")]:
        change = weights[f"{name}.up"] @ weights[f"{name}.down"]
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + change
    _network(weights).save(target / GRAPH)


def _network(weights: dict[str, Samples]) -> Graph:
    graph, width = Graph(weights), len(weights["layer_norm.weight"])

    def blocks(name: str, rows: str) -> str:
        count = sum(key.startswith(f"{name}.") and key.endswith(".mix.bias") for key in weights)
        for block in (f"{name}.{number}" for number in range(count)):
            normal = graph.normal(f"{block}.mix_layer_norm", rows)
            mixed = graph.convolved(
                f"{block}.mix", normal, groups=len(weights[f"{block}.mix.bias"])
            )
            rows = graph.fed_forward(block, graph.op("Add", rows, mixed))
        return graph.normal(f"{name}.{count}", rows)

    mel = graph.input("mel", [None, BANDS])
    rows = graph.encoder_stem(mel)
    for layer in range(SHARED_LAYERS):
        rows = graph.encoder_layer(layer, rows)
    pairs = graph.reshaped(graph.normal("separator_norm", rows), -1, 2 * width)
    both = graph.op("Concat", pairs, graph.reshaped(mel, -1, FRAMES_PER_STEP * BANDS), axis=1)
    apart = blocks("separator", graph.linear("separator_in", both))
    pooled = graph.op("ReduceMean", graph.reshaped(rows, -1, 2, width), axes=[1], keepdims=0)
    for stream in range(STREAMS):
        gate = graph.op("Add", graph.linear(f"gates.{stream}", apart), np.float32(1))
        rows = graph.op(
            "Add", graph.op("Mul", pooled, gate), graph.linear(f"shifts.{stream}", apart)
        )
        for layer in range(SHARED_LAYERS, SHARED_LAYERS + STREAM_LAYERS):
            rows = graph.encoder_layer(layer, rows)
        rows = graph.linear("head_in", graph.normal("layer_norm", rows))
        rows = blocks("head", graph.op("Add", rows, graph.linear(f"details.{stream}", apart)))
        graph.output(graph.op("Softmax", graph.linear("phones", rows)), f"phones{stream}")
        graph.output(graph.op("Sigmoid", graph.linear("masks", rows)), f"masks{stream}")
    return graph
