"""`voicecoach lasso`: the Ted Lasso Party Game in the terminal."""
