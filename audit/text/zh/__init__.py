"""Chinese: its patterns and its readers of numerals and dates, with the words in `tables/`."""
