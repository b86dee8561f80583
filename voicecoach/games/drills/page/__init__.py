"""The drills at the table, and each coach's progress."""
