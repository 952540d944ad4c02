"""Symbolic links, where the system makes them."""

import sys
from contextlib import suppress

import pytest


def make_link(path, target):
    """Windows lets few accounts make links, and Wine only pretends to, so there the test may be skipped."""
    if sys.platform != "win32":
        path.symlink_to(target)
        return
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    if not path.is_symlink():
        pytest.skip("links cannot be made here")
