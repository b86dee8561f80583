"""Sound to timed words: speech detection, the engines and their models. Knows no rules."""
