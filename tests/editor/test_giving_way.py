"""A check stands aside while the designer paints."""

from editor.analysis import giving_way
from editor.analysis.giving_way import road
from editor.analysis.memo import Memo


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def test_only_polite_work_waits_and_only_until_the_claim_has_run_out(monkeypatch):
    monkeypatch.setattr(giving_way, "time", clock := Clock())
    monkeypatch.setattr(giving_way, "_SECONDS", 2)
    monkeypatch.setattr(road, "_claimed_until", 0.0)
    began, memo = clock.now, Memo()
    road.claim()
    assert memo.get("a", 1, clock.monotonic) == began
    with road.politely():
        assert memo.get("b", 1, clock.monotonic) == memo.get("c", 1, clock.monotonic) == began + 2
