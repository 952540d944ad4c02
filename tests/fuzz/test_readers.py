"""A quick, seeded share of `python -m tests.fuzz`."""

import random

import pytest

from tests.fuzz.readers import READERS, formula


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.__name__)
def test_damaged_input_is_taken_or_refused_in_words(qapp, tmp_path, reader):
    outcomes = set()
    for seed in range(500 if reader is formula else 12):
        (scratch := tmp_path / str(seed)).mkdir()
        outcomes.add(reader(random.Random(seed), scratch))
    assert outcomes == {True, False}
