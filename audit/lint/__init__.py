"""A review of tool definitions, and of what tools returned. Each piece of advice says how to mend it."""
