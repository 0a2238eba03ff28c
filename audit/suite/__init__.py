"""The suite file, `audit.toml`: tools, prompts, model settings and scenarios."""
