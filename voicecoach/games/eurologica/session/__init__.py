"""Hosting a season of Eurologica: its files, its ears and its voice."""
