"""Eurologica at the table: results on the big screen, and secret orders on the phones."""
