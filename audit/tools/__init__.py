"""Tools and the one door to them. Needs no model and no cassette."""
