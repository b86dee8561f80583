"""Lines to speech: priorities, the voice and the whistle. Knows no rules."""
