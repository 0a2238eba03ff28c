"""Files to HTTP exchanges and back. Knows nothing of models or tools, and never runs, fetches or imports anything."""
