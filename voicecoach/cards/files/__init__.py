"""Reading a Team card from a file, in whatever form its owner saved it."""
