"""Tells which states of a game are the same but for the clock.

A field counts unless it is named here, so one that the engine gains is not overlooked. What is left out is
only shown or heard, or is a tally that the random games never read: the steps, the play time, the battles
fought, a fighter's turns, and a battle's rounds after the third.
"""

from dataclasses import fields
from operator import attrgetter

from engine.state.battle import Battle, Fighter
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party
from engine.state.game import GameState, Seat
from engine.state.threads import Thread

FOR_EVER = 1000 * TICKS_PER_SECOND  # an idle entity rests for longer
_LAST_ROUND = 4


def _all_but(kind, names):
    known, names = [field.name for field in fields(kind)], names.split()
    assert set(names) <= set(known)
    return attrgetter(*(name for name in known if name not in names))


_UNSEEN = "last_location steps_taken balloon leap control options forced_route arrives_at ready_at"
_of_an_entity = _all_but(MapEntity, _UNSEEN)
_of_a_party = _all_but(
    Party, f"{_UNSEEN} facing members reserve gold calm_steps transferred_at hp_changed_at trail"
)
_of_a_game = _all_but(GameState, "tick began playtest seats entities variables timer random faults slots")
_of_a_seat = _all_but(
    Seat,
    "threads parallel menus battle answer stage held held_since hold battles_fought options hints notices "
    "sound",
)
_of_a_thread = _all_but(Thread, "frames waits_until unrested heard_at")
_of_a_fighter = _all_but(Fighter, "turns statistics affinities")
_of_a_battle = _all_but(
    Battle,
    "fighters dice round turn failed_flights beats beat_at began spoils pages_run lent hesitation "
    "last_user last_target last_used",
)


class StateKeys:
    """`enough` gives the amount of "gold", or of a variable, past which more makes no difference."""

    def __init__(self, project, enough):
        self._project, self._enough = project, enough
        self._by_identity, self._by_value = {}, {}
        self._most_gold = enough.get("gold", project.settings.most_gold)
        self._most_calm = max((table.steps // 2 for table in project.encounters.values()), default=0)
        if project.settings.event_rules.battles_come_at_any_step:
            self._most_calm = FOR_EVER

    def of(self, state):
        """A number for all but the way that the party faces, and that way."""
        tick, seat, party = state.tick, state.seats[0], state.party()
        variables, timer = state.variables, state.timer
        key = (
            _of_a_game(state),
            frozenset([(key, min(n, self._enough.get(key, n))) for key, n in variables.items()]),
            timer and (timer.ticks_left(tick), timer.is_running, timer.ran_out, timer.event, timer.origin),
            timer and timer.in_battle,
            frozenset([self._entity(each, tick) for each in state.entities.values()]),
            self.belongings(party),
            min(party.calm_steps, self._most_calm),
            _of_a_seat(seat),
            seat.hold and seat.hold.scripts,
            self.screens(state),
            tuple([self._thread(each, seat, tick) for each in seat.threads]),
            tuple([self._thread(each, seat, tick) for each in seat.parallel]),
        )
        return self._by_value.setdefault(key, len(self._by_value)), party.facing

    def belongings(self, party):
        gold = min(party.gold, self._most_gold)
        return self._number(party.members), self._number(party.reserve), party.items, gold

    def screens(self, state):
        """The menus and the battle. A pointer reaches any entry, so a cursor does not count."""
        seat = state.seats[0]
        menus = tuple([(menu.name, menu.words, menu.numbers, menu.on_cancel) for menu in seat.menus])
        return menus, seat.battle and self._battle(seat.battle, state.tick)

    def _number(self, value):
        """Equal values have equal numbers. Records are slow to hash, so each is hashed once."""
        if (known := self._by_identity.get(id(value))) is None:
            known = self._by_value.setdefault(value, len(self._by_value)), value
            self._by_identity[id(value)] = known
        return known[0]

    def _entity(self, entity, tick):
        if (known := self._by_identity.get(id(entity))) is None:
            plain = _of_a_party(entity) if isinstance(entity, Party) else _of_an_entity(entity)
            key = plain, self._number(entity.control), self._number(entity.options)
            known = self._by_value.setdefault(key, len(self._by_value)), entity
            self._by_identity[id(entity)] = known
        rest, route = max(0, entity.ready_at - tick), entity.forced_route
        if rest > FOR_EVER or not (entity.control.roams or route or rest):
            rest = FOR_EVER
        if route:
            blocked = route.blocked_since is not None and not route.keeps_trying
            since = tick - route.blocked_since if blocked else None
            route = self._number(route.steps), route.again, route.goal, route.way, route.place, since
        return known[0], rest, max(0, entity.arrives_at - tick), route

    def _thread(self, thread, seat, tick):
        frames = tuple([(self._number(f.block), f.index, f.kind, f.arguments) for f in thread.frames])
        wait = max(0, thread.waits_until - tick)
        return _of_a_thread(thread), frames, wait, bool(thread.unrested), thread.asking and seat.answer

    def _battle(self, battle, tick):
        project = self._project
        gain = project.settings.battle_rules.flight_gain
        last_round = _LAST_ROUND if project.troops[battle.troop].pages else 1 + (battle.opening != "even")
        return (
            _of_a_battle(battle),
            tuple([(_of_a_fighter(each), self._number(each.statistics)) for each in battle.fighters]),
            min(battle.round, last_round),
            min(battle.failed_flights, 1 + (gain and 100 // gain)),
            battle.beats and (len(battle.beats), tick - battle.beat_at),
            tuple([(r.page, r.round == battle.round, r.turn == battle.turn) for r in battle.pages_run]),
        )
