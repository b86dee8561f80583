"""Cards: their types, the built-in decks, and reading users' files."""
