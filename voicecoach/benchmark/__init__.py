"""Measuring how well, how soon and how cheaply the referee hears."""
