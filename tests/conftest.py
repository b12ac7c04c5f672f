import pytest

from roundkeeper.analysis.simulation import pilot


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def brief_pilot(request, monkeypatch):
    """A whole pilot is hundreds of fights, before simulations of a dozen."""
    if not request.node.get_closest_marker("whole_pilot"):
        monkeypatch.setattr(pilot, "_HEATS", ((6, 2), (8, 1)))
