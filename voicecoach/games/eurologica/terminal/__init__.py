"""`voicecoach eurologica`: a season at one keyboard, or by post."""
