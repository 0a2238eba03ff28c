"""The faces for Python tests: `recording`, `playback` and the pytest plugin."""
