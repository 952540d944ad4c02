"""`python3 dev.py manual` runs these tests with WRITE_MANUAL set, and they then write pages and pictures."""

import os

import pytest

from engine.player.qt.speaker import Speaker
from tests.window.manual.camera import Camera


@pytest.fixture
def writing():
    return bool(os.environ.get("WRITE_MANUAL"))


@pytest.fixture
def camera(writing, monkeypatch):
    """Its pictures do not tell that this computer has no sound."""
    monkeypatch.setattr(Speaker, "can_play", lambda speaker: False)
    return Camera(writing)
