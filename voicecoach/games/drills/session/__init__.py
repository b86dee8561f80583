"""Hosting the drills: who trains, what they shout, and their history."""
