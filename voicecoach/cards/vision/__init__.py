"""Finding things in a picture of a card. Needs the `photo` extra."""
