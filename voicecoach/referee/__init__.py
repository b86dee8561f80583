"""Words to calls: names, cues and infractions. Knows nothing of devices or engines."""
