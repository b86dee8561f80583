"""`voicecoach eurologica`: chosen and display for a season."""
