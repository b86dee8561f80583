"""The drills, for both faces: who trains, what they shout, and their history."""
