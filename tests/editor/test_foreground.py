"""A check stands aside while the designer paints."""

from editor.analysis.foreground import foreground
from editor.analysis.memo import Memo


class Clock:
    now = -10.0  # so that its claim has run out by the real clock

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def test_only_yielding_work_waits_and_only_until_the_claim_has_run_out(monkeypatch):
    monkeypatch.setattr("editor.analysis.foreground.time", clock := Clock())
    monkeypatch.setattr("editor.analysis.foreground.CLAIM_SECONDS", 2)
    began, memo = clock.now, Memo()
    foreground.claim()
    assert memo.get("a", 1, clock.monotonic) == began
    with foreground.yielding():
        assert memo.get("b", 1, clock.monotonic) == memo.get("c", 1, clock.monotonic) == began + 2
