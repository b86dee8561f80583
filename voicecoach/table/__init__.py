"""The table page: a server for the big screen and the phones."""
