"""Refereeing one coach, with no match around them."""
