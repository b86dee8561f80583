"""The terminal: chosen and display only."""
