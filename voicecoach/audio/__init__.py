"""Sound in and out: microphones, files and the speaker. Knows nothing of words or games."""
