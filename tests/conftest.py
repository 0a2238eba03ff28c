import os

import pytest
from hypothesis import HealthCheck, settings

# Seeded, quick, and with no example database.
settings.register_profile("audit", derandomize=True, database=None, deadline=None, max_examples=100)
settings.register_profile("audit", settings.get_profile("audit"), suppress_health_check=list(HealthCheck))
settings.load_profile("audit")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """Each test has an empty folder, no real key, and a base URL that cannot leave the machine."""
    for name in list(os.environ):
        if name.startswith(("DASHSCOPE_", "OPENAI_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DASHSCOPE_BASE_URL", "http://127.0.0.1:0/v1")
    monkeypatch.setenv("DASHSCOPE_HTTP_BASE_URL", "http://127.0.0.1:0/api/v1")
    monkeypatch.chdir(tmp_path)
