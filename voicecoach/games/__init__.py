"""The games, one folder each. A game touches no device, clock, random generator or file."""
