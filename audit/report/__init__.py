"""Graded sessions as something to read. formats/ has a file for each format; in all of them, text stays text."""
