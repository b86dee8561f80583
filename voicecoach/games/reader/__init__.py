"""The card reader: a spoken browser of every game's cards."""
