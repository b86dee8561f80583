"""`voicecoach read`: cards and rules, read aloud."""
