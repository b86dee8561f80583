"""The card reader at the table."""
