"""Hosting the Ted Lasso Party Game: its players, its ears and its voice."""
