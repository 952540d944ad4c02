"""Buying and selling. An open shop is a spot of its own, and each trade an action."""

from collections.abc import Iterator

from editor.analysis.prover.actions import ActionOutcome, Extension, PlayerAction, Spot
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.counters import CounterUse
from editor.analysis.prover.dependence import counting
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.model import Model
from engine.model.fields import Kind
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.recordings import CANCEL
from engine.model.references import mention
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import Keys


class Shops(Extension):
    def __init__(self, model: Model) -> None:
        self._model = model

    def actions_in_a_menu(self, spot: Spot) -> Iterator[PlayerAction]:
        paused, model = spot.where.paused, self._model
        if not (paused and (counter := paused.seat.menus[0]).name == "shop"):
            return
        own_prices = dict(zip(counter.words, counter.numbers[1:], strict=False))
        for key, item in model.project.items.items():
            if not model.relevance.has(fact := Fact("item", key)):
                continue
            if key in counter.words:
                price = item.price if own_prices.get(key, -1) < 0 else own_prices[key]
                needs = counting(GOLD, CounterUse(frozenset([price]), (-price,)))
                needs = needs.plus(counting(fact, CounterUse(frozenset([MAX_OF_AN_ITEM]), (1,))))
                yield PlayerAction(spot, "buy", spot.where.cell, needs, what=key, by=self)
            if counter.numbers[0] and item.sells_for is not None:
                needs = counting(GOLD, CounterUse(adds=(item.sells_for,)))
                needs = needs.plus(counting(fact, CounterUse(frozenset([1]), (-1,))))
                yield PlayerAction(spot, "sell", spot.where.cell, needs, what=key, by=self)

    def begun(self, action: PlayerAction, branch: Branch) -> Iterator[Branch]:
        picks = action.kind, mention(Kind.ITEM, action.what), CANCEL
        if traded := self._model.trials.answers.picked(branch, *picks):
            yield traded._replace(paused=True, may_pause=False)

    def keys(self, action: PlayerAction, outcome: ActionOutcome, run: Playtest) -> Keys:
        yield from ()  # its answers are all there is to it

    def words(self, action: PlayerAction) -> str:
        assert action.spot.where.paused
        game_map = self._model.project.maps[action.spot.where.map_id]
        return f"“{action.spot.where.paused.name}” on {game_map.label}"
