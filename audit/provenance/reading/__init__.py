"""Reads words, numbers, units, dates and times out of one text. Knows nothing of tools, calls or conversations."""
