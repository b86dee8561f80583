"""Reading a physical card through any seat's camera. None of it runs on the loop's thread."""
