"""A verdict on a small game by every key in every state. It shares nothing with the prover."""

from dataclasses import replace

from engine import Input, Transaction, new_game
from engine.model.geometry import STRAIGHT
from engine.rules.loop import watched_tick
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.notes import Rolled
from tests.kingdom import with_party

_MOST_BOUGHT = 4
_SETTLED = 192  # of the patience, by when a script in the background has done what it will


class _RestlessError(Exception):
    pass


def _essence(state):
    party, seat = state.party(), state.seats[0]
    entities = tuple(
        (key, e.map_id, e.current_location, e.removed, e.hidden, e.options, e.facing)
        for key, e in sorted(state.entities.items())
    )
    own = party.facing, party.items, party.travel_power, party.ride, frozenset(m.id for m in party.members)
    parked = tuple((key, parking.map_id, parking.cell) for key, parking in sorted(state.parked.items()))
    threads = (*seat.threads, *seat.parallel)
    places = tuple((t.origin.owner, id(f.block), f.index) for t in threads for f in t.frames)
    menus = tuple((menu.name, menu.words) for menu in seat.menus)
    timer = state.timer and (state.timer.is_running, state.timer.ran_out, state.timer.event)
    return (
        timer,
        state.texts,
        tuple(frame.arguments for thread in threads for frame in thread.frames),
        entities,
        own,
        state.switches,
        state.variables,
        state.alterations,
        parked,
        places,
        menus,
        state.autoruns,
        state.turned_off,
    )


def _waits_for_a_key(seat):
    frames = (thread.frames[-1] for thread in seat.threads)
    return any(command.kind == "wait_until" for f in frames for command in f.block[f.index : f.index + 1])


def _with_time_left(state, ticks):
    if not (state.timer and state.timer.is_running):
        return state
    return replace(state, timer=replace(state.timer, ends_at=state.tick + ticks))


def _after(project, state, keys, patience=200):
    """Where a key leads: to an ending (None), an open menu, or the party standing free."""
    transaction, rolls = Transaction(project, state, [keys]), []
    following = watched_tick(transaction, lambda _, note: isinstance(note, Rolled) and rolls.append(note))
    seat, party = following.seats[0], following.party()
    is_arriving = seat.entered != party.map_id
    if not patience:
        raise _RestlessError
    if rolls:
        stream = rolls[0].stream
        for result in (0, 99):  # of a random(0, 1) too
            loaded = state.loaded_dice.set(stream, (*state.loaded_dice.get(stream, ()), result))
            yield from _after(project, replace(state, loaded_dice=loaded), keys)
    elif following.ending is not None:
        yield None
    elif seat.menus:
        yield from [following] * (seat.menus[0].name != "game_over")
    elif seat.busy or party.forced_route or is_arriving or (seat.parallel and patience > _SETTLED):
        yield from _after(
            project,
            replace(following, tick=following.tick + 7),
            Input(action=bool(seat.prompt) or _waits_for_a_key(seat)),
            patience - 1,
        )
    else:
        yield replace(following, tick=max(following.tick, party.ready_at))


def _matters(entry_key):
    return entry_key == "items" or entry_key.startswith("{event:")


def _choices(project, state):
    """As states and the keys to press in them."""
    seat = state.seats[0]
    if not seat.menus:
        usable = any(project.items[key].event for key in state.party().items)
        usable |= bool(project.settings.party_menu.events)
        keys = [
            Input(action=True),
            *(Input(direction=way) for way in STRAIGHT),
            *[Input(cancel=True)] * usable,
        ]
        # The player is as quick as it takes, or lets the timer run out.
        late = [(_with_time_left(state, 0), Input())] * bool(state.timer)
        return [*((_with_time_left(state, 1000), each) for each in keys), *late]
    *under, menu = seat.menus
    entries = listing_of(Screen(Transaction(project, state), 0, menu))[0].entries
    if menu.name == "number":
        menus = [replace(menu, words=(digit,)) for digit in "0123456789"]
    elif menu.name == "buy" and max(state.party().items.values(), default=0) >= _MOST_BOUGHT:
        menus = []
    else:
        wanted = (n for n, entry in enumerate(entries) if menu.name != "party" or _matters(entry.key))
        menus = [replace(menu, cursor=number) for number in wanted]
    states = (replace(state, seats=(replace(seat, menus=(*under, each)),)) for each in menus)
    return [(state, Input(cancel=True)), *((each, Input(action=True)) for each in states)]


def brute_force(project, most=4000):
    """None if there are too many states, or a script never ends."""
    try:
        return _verdict(with_party(project, gold=100_000), most)
    except _RestlessError:
        return None


def _verdict(project, most):
    waiting = list(_after(project, replace(new_game(project), playtest=True), Input()))
    came_from, free = {state and _essence(state): set() for state in waiting}, set()
    for state in filter(None, waiting):
        here = _essence(state)
        free.update([here] * (not state.seats[0].menus))
        for chosen, keys in _choices(project, state):
            for following in _after(project, chosen, keys):
                if (key := following and _essence(following)) not in came_from:
                    waiting.append(following)
                came_from.setdefault(key, set()).add(here)
        if len(came_from) > most:
            return None
    if None not in came_from:
        return "unfinishable"
    winning, known = [None], {None}
    for key in winning:
        winning += came_from[key] - known
        known |= came_from[key]
    return "finishable" if free <= known else "softlock"
