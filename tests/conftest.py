import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from editor.shipped_projects import sample_folders
from engine import load

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.fsync = lambda descriptor: None  # only a power cut could tell, and a slow disk would add minutes


def link_or_skip(path, target, target_is_directory=False):
    """Windows lets few accounts make links, and Wine only pretends to."""
    with suppress(OSError):
        os.symlink(target, path, target_is_directory or os.path.isdir(target))  # noqa: PTH211
    if not path.is_symlink():
        pytest.skip("links cannot be made here")


if sys.platform == "win32":
    Path.symlink_to = link_or_skip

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
