"""Graded sessions as something to read, one file for each format. Text from a session stays text in all of them."""
