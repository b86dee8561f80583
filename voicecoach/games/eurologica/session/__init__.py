"""A season, for both faces: its files, what its words mean, and what is said."""
