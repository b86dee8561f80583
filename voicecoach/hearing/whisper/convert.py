"""Turns OpenAI's published weights into two ONNX graphs, without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS, FRAMES_PER_SECOND, log_mel
from voicecoach.hearing.runtime import open_graph
from voicecoach.hearing.whisper.graph import HEAD_WIDTH, Graph
from voicecoach.hearing.whisper.model import (
    DECODER,
    ENCODER,
    SETTINGS,
    SILENCE,
    SILENCE_STRIDE,
    TOKENIZER,
)

_WINDOW = 30 * FRAMES_PER_SECOND
# The encoder's steps in the first five seconds, where a phrase would be.
_PHRASE_STEPS = 250


def convert(source: Path, target: Path) -> None:
    """Reads a downloaded Whisper repository from `source`, and writes the model into `target`."""
    timing_heads = json.loads((source / SETTINGS).read_bytes())["alignment_heads"]
    encoder(source, published(source, "encoder")).save(target / ENCODER)
    decoder = Graph(published(source, "decoder"))
    _decoder(decoder, _layers(source), timing_heads).save(target / DECODER)
    np.savez(target / SILENCE, *_silence(target / ENCODER))
    for name in (SETTINGS, TOKENIZER):
        shutil.copy(source / name, target)


def published(source: Path, half: str, part: str = "") -> dict[str, Samples]:
    """The weights of the encoder or of the decoder that have `part` in their names."""
    prefix = f"model.{half}."
    with safe_open(source / "model.safetensors", framework="numpy") as tensors:
        names = [name for name in list(tensors.keys()) if name.startswith(prefix) and part in name]
        return {
            n.removeprefix(prefix): np.asarray(tensors.get_tensor(n), np.float32) for n in names
        }


def encoder(source: Path, weights: dict[str, Samples]) -> Graph:
    """It ends with the keys and values that the decoder attends to, which no token changes."""
    crossing = {f"text.{k}": v for k, v in published(source, "decoder", "encoder_attn").items()}
    graph, layers = Graph(weights | crossing), _layers(source)
    rows = graph.encoder_stem(graph.input("mel", [None, None]))
    for layer in range(layers):
        rows = graph.encoder_layer(layer, rows)
    rows = graph.normal("layer_norm", rows)
    for layer in range(layers):
        name = f"text.layers.{layer}.encoder_attn"
        graph.output(graph.heads(f"{name}.k_proj", rows), f"keys{layer}")
        graph.output(graph.heads(f"{name}.v_proj", rows), f"values{layer}")
    return graph


def _layers(source: Path) -> int:
    return int(json.loads((source / "config.json").read_bytes())["decoder_layers"])


def _silence(graph: Path) -> list[Samples]:
    """A sample of what the encoder makes of the empty end of a whole window."""
    mel = log_mel(np.zeros((_WINDOW, BANDS), np.float32))
    outputs = open_graph(graph).run(None, {"mel": mel})
    return [each[:, _PHRASE_STEPS::SILENCE_STRIDE] for each in outputs]


def _decoder(graph: Graph, layers: int, timing_heads: list[tuple[int, int]]) -> Graph:
    """`timing_heads` are those that follow the sound, each as its layer and its place in it."""
    tokens, places, asked = (
        graph.input(name, [None], TensorProto.INT64) for name in ("tokens", "places", "asked")
    )
    mask, log_counts = graph.input("mask", [None, None]), graph.input("log_counts", [None])
    rows = graph.embedded(tokens, places)
    pasts, attention = {}, []
    for layer in range(layers):
        name = f"layers.{layer}.self_attn"
        normal = graph.normal(f"{name}_layer_norm", rows)
        for part in "kv":
            past = graph.input(f"past_{part}{layer}", [graph.head_count, None, HEAD_WIDTH])
            new = graph.heads(f"{name}.{part}_proj", normal)
            pasts[part, layer] = graph.op("Concat", past, new, axis=1)
        scores = graph.op("Add", graph.scores(name, normal, pasts["k", layer]), mask)
        rows = graph.op("Add", rows, graph.attended(name, scores, pasts["v", layer]))

        name = f"layers.{layer}.encoder_attn"
        keys, values = (graph.input(f"{part}{layer}", [None] * 3) for part in ("keys", "values"))
        scores = graph.scores(name, graph.normal(f"{name}_layer_norm", rows), keys)
        scores = graph.op("Add", scores, log_counts)
        rows = graph.op("Add", rows, graph.attended(name, scores, values))
        if heads := [head for its_layer, head in timing_heads if its_layer == layer]:
            attention.append(graph.op("Gather", scores, np.array(heads, np.int64)))
        rows = graph.fed_forward(f"layers.{layer}", rows)
    rows = graph.normal("layer_norm", graph.op("Gather", rows, asked))
    graph.output(graph.linear("embed_tokens", rows), "logits")
    graph.output(graph.op("Concat", *attention, axis=0), "attention")
    for (part, layer), past in pasts.items():
        graph.output(past, f"present_{part}{layer}")
    return graph
