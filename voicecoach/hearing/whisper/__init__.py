"""OpenAI's Whisper, in 8 bits on ONNX Runtime."""
