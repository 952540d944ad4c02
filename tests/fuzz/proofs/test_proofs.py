"""A seeded few of the comparisons, and each game that the prover once got wrong or could not decide."""

import pytest

from tests.fuzz.proofs import saved
from tests.fuzz.proofs.comparison import compare
from tests.fuzz.proofs.games import small_game

pytestmark = pytest.mark.slow
_NO_HURRY = 600  # seconds, so that a busy machine changes nothing


def test_the_prover_agrees_with_brute_force():
    verdicts = set()
    for seed in range(100, 124):
        result = compare(small_game(seed), 400)
        assert not result.disagreement, f"python -m tests.fuzz.proofs {seed}\n{result.detail}"
        verdicts.add(result.said)
    assert verdicts >= {"finishable", "softlock", "unfinishable"}


@pytest.mark.parametrize("name", sorted(path.stem for path in saved.CASES.glob("*.json")))
def test_a_saved_game_gets_its_true_verdict(name):
    result = compare(saved.load(saved.CASES / f"{name}.json"), 10_000, _NO_HURRY)
    assert result.said in result.truth and not result.disagreement, result.detail


def test_a_script_that_speaks_at_every_other_tick_gives_no_wrong_verdict():
    result = compare(saved.load(saved.CASES / "open" / "chatter.json"), 10_000, _NO_HURRY)
    assert result.truth == ("finishable",) and "speaks again and again" in result.detail
