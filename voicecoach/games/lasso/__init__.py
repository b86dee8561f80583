"""The Ted Lasso Party Game: its timer, the bookkeeping for the box, and a whole game of our own."""
