"""Keeping keys and personal data out of files. Knows where text sits in a cassette, and nothing of what it means."""
