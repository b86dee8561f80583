"""The card reader, for both faces: its cards, what its words mean, and what is said."""
