"""Training one coach: the names, scheme and discipline drills, and a workout of all three."""
