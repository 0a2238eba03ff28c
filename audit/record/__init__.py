"""Live traffic into cassettes, and back into an agent. The only room that imports `openai` or `vcr`, and late."""
