"""A match, for both faces: its set-up, whose each call was, and what is said."""
