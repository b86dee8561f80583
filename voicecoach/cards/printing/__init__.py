"""The print-and-play PDF. Lengths are in millimetres, and sizes of type in points."""
