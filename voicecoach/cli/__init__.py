"""The terminal's shell, and the commands that are not games."""
