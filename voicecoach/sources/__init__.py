"""Where a game's inputs come from: sound, typing and keys, through the same referee."""
