"""Live sound, from this computer's microphones and from phones alike."""
