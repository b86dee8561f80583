"""A very small game, in one folder. Its imports are relative, so that it can be copied."""
