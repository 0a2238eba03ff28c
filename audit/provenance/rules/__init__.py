"""One module for each kind of value. A rule returns the support that it found, or a status that needs none."""
