"""Hosting the card reader: its cards, its commands and its voice."""
