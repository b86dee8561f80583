"""`voicecoach match`: umpire a whole match."""
