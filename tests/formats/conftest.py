import pytest

from tests.formats.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "their files")
