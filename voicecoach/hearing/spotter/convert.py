"""Builds both passes' networks in ONNX, from Whisper's encoder and what training added to it."""

from pathlib import Path

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, GRAPH, STREAMS
from voicecoach.hearing.whisper.convert import encoder, published
from voicecoach.hearing.whisper.graph import Graph
from voicecoach.hearing.whisper.model import TUNED_ENCODER

FIRST_PASS, SECOND_PASS = (Path(__file__).with_name(f"{n}_pass.npz") for n in ("first", "second"))
# The head reads these layers of Whisper's: the lower knows the voices, and the upper the words.
TAPPED_LAYERS = (2, 5)
HEAD_BLOCKS = 5
# Training costs Whisper some of its skill with other words and microphones. Weights that lie
# between the published and the trained keep the best of both.
_TRAINED_SHARE = 0.6


def convert(source: Path, target: Path) -> None:
    before = published(source, "encoder")
    _network(_trained(before, FIRST_PASS)).save(target / GRAPH)
    after = _trained(before, SECOND_PASS)
    between = {name: each + _TRAINED_SHARE * (after[name] - each) for name, each in before.items()}
    encoder(source, between).save(target / TUNED_ENCODER)


def _trained(before: dict[str, Samples], learned: Path) -> dict[str, Samples]:
    """The published encoder, with its low-rank changes and any new layers."""
    with np.load(learned) as stored:
        weights = before | {name: each.astype(np.float32) for name, each in stored.items()}
    for name in [name.removesuffix(".up") for name in weights if name.endswith(".up")]:
        change = weights[f"{name}.up"] @ weights[f"{name}.down"]
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + change
    return weights


def _network(weights: dict[str, Samples]) -> Graph:
    graph, width = Graph(weights), len(weights["layer_norm.weight"])

    mel = graph.input("mel", [None, BANDS])
    rows, taps = graph.encoder_stem(mel), []
    for layer in range(TAPPED_LAYERS[-1]):
        rows = graph.encoder_layer(layer, rows)
        if layer + 1 in TAPPED_LAYERS:
            tap = graph.normal(f"taps.{TAPPED_LAYERS.index(layer + 1)}", rows)
            taps.append(graph.reshaped(tap, -1, 2 * width))
    frames = graph.reshaped(mel, -1, FRAMES_PER_STEP * BANDS)
    rows = graph.linear("head.inward", graph.op("Concat", *taps, frames, axis=1))
    for block in (f"head.blocks.{number}" for number in range(HEAD_BLOCKS)):
        normal, groups = (
            graph.normal(f"{block}.mix_layer_norm", rows),
            len(weights["head.norm.bias"]),
        )
        mixed = graph.convolved(f"{block}.mix", normal, groups=groups)
        rows = graph.fed_forward(block, graph.op("Add", rows, mixed))
    rows = graph.normal("head.norm", rows)
    for name, activation in (("phones", "Softmax"), ("masks", "Sigmoid")):
        logits = graph.reshaped(graph.linear(f"head.{name}", rows), 0, STREAMS, -1)
        graph.output(graph.op("Transpose", graph.op(activation, logits), perm=(1, 0, 2)), name)
    return graph
