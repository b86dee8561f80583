"""The Ted Lasso Party Game at the table."""
