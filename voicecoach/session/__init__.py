"""One running game: its devices, live sound, journal and narration. It knows no screen."""
