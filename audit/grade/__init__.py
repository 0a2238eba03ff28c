"""Books in, findings out, with one small function for each check. Does no I/O, and runs no tool."""
