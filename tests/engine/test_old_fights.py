import pytest

from tests.old_fights import CHECKSUMS, checksum


@pytest.mark.slow
def test_projects_of_format_1_fight_as_in_the_release_die_for_die():
    assert [checksum(seed) for seed in range(40)] == CHECKSUMS
