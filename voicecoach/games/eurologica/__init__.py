"""Eurologica: a football league played blind, with voicecoach as its games master."""
