"""What the terminal and the table both need to host a match."""
