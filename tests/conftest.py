import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(folder))
    return folder
