"""The frozen dataclasses and the errors that every room shares."""
