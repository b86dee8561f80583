"""A quick first listen, which scores the game's own words against the sound."""
