"""`voicecoach eurologica`: wiring and display for a season."""
