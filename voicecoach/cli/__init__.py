"""The terminal: wiring and display only."""
