"""The games, one folder each. Their rules touch no device, clock, random generator or file."""
