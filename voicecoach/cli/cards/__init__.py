"""`voicecoach cards`, and reading a photographed card aloud."""
