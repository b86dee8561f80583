"""ONNX Runtime, set up to share a small computer."""

from pathlib import Path

import onnxruntime


def open_graph(graph: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The other core is needed for sound. An arena would keep the most memory that was ever used.
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    return onnxruntime.InferenceSession(str(graph), options, ["CPUExecutionProvider"])
