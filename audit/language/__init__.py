"""Text to typed mentions, and findings to text. One folder for each language; imports nothing else of ours."""
