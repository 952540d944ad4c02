"""Works the game's screens: reads on, picks entries, types, and gives orders."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from engine.model.enemies import Outcome
from engine.model.fields import Kind
from engine.model.geometry import Compass
from engine.model.recordings import CANCEL, Combat, GivenOrder, Pick
from engine.model.references import MENTION, mention
from engine.rules.battle.actions import effect_of
from engine.rules.battle.tactics import COMPUTER, next_order
from engine.rules.events.awaited_keys import awaited_keys
from engine.rules.menus import listing_of
from engine.rules.menus.ability_groups import type_key
from engine.rules.menus.listing import Listing, Screen
from engine.session.playtesting.playtest import Playtest
from engine.session.playtesting.step_words import label_of
from engine.state.battle import Battle, Order
from engine.state.game import Input, Seat
from engine.state.pointer import PointedEntry
from engine.state.transaction import Transaction

Keys = Iterator[Input]  # one for each tick; the game has moved on whenever the next is asked for
NOTHING, ACTION = Input(), Input(action=True)
_A_GLANCE, _A_READ = 12, 50  # ticks, for someone who watches


class StuckError(Exception):
    """The recording cannot be followed any further. The message says why."""


class MenuDriver:
    def __init__(self, run: Playtest, leisurely: bool, points: bool = False) -> None:
        """If it `points` at entries, as a mouse does, choosing one takes a single tick."""
        self._run, self._leisurely, self._points = run, leisurely, points

    @property
    def seat(self) -> Seat:
        return self._run.state.seats[0]

    def listing(self) -> tuple[Listing, int]:
        """That of the topmost menu, with its cursor."""
        return listing_of(Screen(Transaction(self._run.project, self._run.state), 0, self.seat.menus[-1]))

    def _rest(self, ticks: int) -> Keys:
        if self._leisurely:
            yield from [NOTHING] * ticks

    def read_on(self) -> Keys:
        """One tick or more of whatever shows that is no menu."""
        prompt = self.seat.prompt
        if awaited_keys(self.seat):
            yield NOTHING
            yield awaited_keys(self.seat) or NOTHING
        elif not self._leisurely:
            yield ACTION if self.seat.occupied else NOTHING
        elif prompt and prompt.waits_for_a_key:
            yield from self._rest(_A_READ)
            yield ACTION if self.seat.prompt and not self.seat.menus else NOTHING
        else:
            yield NOTHING

    def _tap(self, direction: Compass) -> Keys:
        yield NOTHING
        yield Input(direction=direction)
        yield from self._rest(_A_GLANCE // 2)

    def choose(self, number: int, quantity: int = 1) -> Keys:
        """Moves the cursor to that entry, and confirms it."""
        if self._points and quantity == 1:
            yield Input(entry=PointedEntry(number), action=True)
            return
        cursor = self.listing()[1]
        for _ in range(abs(number - cursor)):
            yield from self._tap(Compass.SOUTH if number > cursor else Compass.NORTH)
        for _ in range(quantity - 1):
            yield from self._tap(Compass.EAST)
        yield from self._rest(_A_GLANCE)
        yield ACTION

    def pick(self, step: Pick) -> Keys:
        """Raises StuckError if the entry is gone or greyed out."""
        entries = self.listing()[0].entries
        if step.key == CANCEL:
            yield from self._rest(_A_GLANCE)
            yield Input(cancel=True)
            return
        names = [entry.key if step.key else entry.label for entry in entries]
        same = [number for number, name in enumerate(names) if name == (step.key or step.label)]
        # A slot keeps its place, whatever other runs have saved.
        is_alike = len(entries) == step.among or (step.menu == "save" and step.number < len(entries))
        if not step.key and is_alike and (step.number in same or not same):
            same = [step.number]
        wanted = label_of(self._run.project, step)
        if not same:
            raise StuckError(f"“{wanted}” is not offered; there is {self.offered()}")
        if not entries[same[0]].choose:
            raise StuckError(f"“{wanted}” is greyed out")
        yield from self.choose(same[0], step.quantity)

    def offered(self) -> str:
        listing = self.listing()[0]
        if listing.layout == "entry":
            return "something to be typed"
        return ", ".join(f"“{entry.label}”" for entry in listing.entries[:6]) or "nothing"

    def type_in(self, text: str) -> Keys:
        digits = len(self.seat.menus[-1].words[0]) if self.seat.top_menu == "number" else 0
        yield Input(text=text.lstrip("0").zfill(digits) if digits else text)
        yield from self._rest(_A_READ)
        yield ACTION

    def fight(self, step: Combat | None = None) -> Generator[Input, None, Outcome | None]:
        """To its end. The computer takes over from the first order that is no longer possible."""
        waiting, outcome = list(step.orders if step else ()), None
        answers, typed = list(step.answers if step else ()), list(step.typed if step else ())
        while battle := self.seat.battle:
            # Another has followed at once. Older recordings have the orders of both in one step.
            if outcome and not (battle.outcome or waiting):
                break
            outcome = battle.outcome
            if self.seat.menus and self.seat.in_battle_script:
                yield from self._answer(answers, typed)
            elif self.seat.menus and self._is_too_soon(battle, waiting[0] if waiting else step):
                yield NOTHING
            elif self.seat.menus:
                order = self._still_possible(battle, waiting.pop(0)) if waiting else None
                if not order:
                    waiting, step = [], None
                order = order or self._by_the_computer(battle)
                for keys in self._give(order):
                    yield replace(keys, marks=replace(keys.marks, unhurried=True))
            else:
                yield from self.read_on()
        return outcome

    def _is_too_soon(self, battle: Battle, recorded: GivenOrder | Combat | None) -> bool:
        """Running gauges get as far as they got while the player chose."""
        do_run = bool(battle.gauges) and not self._run.project.settings.gauges_wait
        return do_run and recorded is not None and battle.hesitation < recorded.hesitation

    def _by_the_computer(self, battle: Battle) -> Order:
        return next_order(Transaction(self._run.project, self._run.state), battle, COMPUTER) or Order(
            "defend"
        )

    def _answer(self, answers: list[Pick], typed: list[str]) -> Keys:
        """What a battle's script asks: as it was recorded, or else with the first answer or by leaving."""
        if self.listing()[0].layout == "entry" and typed:
            yield from self.type_in(typed.pop(0))
        elif answers and answers[0].menu == self.seat.top_menu:
            yield from self.pick(answers.pop(0))
        else:
            is_question = self.listing()[0].layout in ("choices", "entry")
            yield ACTION if is_question or not self.listing()[0].cancel else Input(cancel=True)

    def _still_possible(self, battle: Battle, given: GivenOrder) -> Order | None:
        named = MENTION.fullmatch(given.what or "")
        order = Order(given.action, named[2] if named else None, given.target)
        free = order.action == "defend" or (order.action == "flee" and battle.can_flee)
        return order if free or effect_of(self._run.project, battle, order) else None

    def _give(self, order: Order) -> Keys:
        project = self._run.project
        ability = project.abilities.get(order.what or "")
        group = type_key(project, ability) if ability else None
        keys = {
            "attack": ["fight"],
            "ability": [
                mention(Kind.ABILITY_TYPE, group) if group else "abilities",
                mention(Kind.ABILITY, order.what or ""),
            ],
            "item": ["items", mention(Kind.ITEM, order.what or "")],
        }.get(order.action, [order.action])
        for key in keys:
            able = [n for n, e in enumerate(self.listing()[0].entries) if e.key == key and e.choose]
            if not able:
                while len(self.seat.menus) > 1:
                    yield Input(cancel=True)
                yield from self._give(Order("attack" if order.action == "defend" else "defend"))
                return
            yield from self.choose(able[0])
        if self.seat.menus:
            aimed = [n for n, e in enumerate(self.listing()[0].entries) if e.fighter == order.target]
            yield from self.choose(next(iter(aimed), 0))
