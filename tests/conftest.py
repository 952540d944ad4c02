import os

import pytest
from hypothesis import HealthCheck, settings

from editor.shipped_projects import sample_folders
from engine import load

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.fsync = lambda descriptor: None  # only a power cut could tell, and a slow disk would add minutes

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def sample():
    return load(sample_folders()[0])
