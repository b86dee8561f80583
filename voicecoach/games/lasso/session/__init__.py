"""The game, for both faces: its saved games, what its words mean, and what is said."""
