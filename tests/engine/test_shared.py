import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Compass, Input
from engine.commands.dialogue import Say
from engine.session.links import MemoryHub
from engine.state.shared import Shared, TokenError
from engine.storage.states import dump_state
from tests.strategies import keys
from tests.worlds import E, S, event, session_of, world


class Counter(Shared):
    """Counts up to `goal`, each holder in turn."""

    def __init__(self, link, goal=0):
        self.count, self.way, self.goal = 0, Compass.NORTH, goal
        self.seen, self.inside = [], False
        self.next_seat = (link.index + 1) % link.seats
        super().__init__(link, "counter")

    def exchange(self, wire):
        self.count = wire("count", self.count, int)
        self.way = wire("way", self.way, Compass)

    def was_updated(self):
        assert not self.inside
        self.inside = True
        self.seen.append(self.count)
        if self.has_token and self.count < self.goal:
            self.count += 1
            self.update(pass_token_to=self.next_seat)
        self.inside = False


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_every_holder_sees_every_update_in_order_and_never_re_entrantly(seats):
    holders = [Counter(link, goal=5) for link in MemoryHub(seats).links]
    holders[0].way = Compass.WEST
    holders[0].update()
    assert [holder.seen for holder in holders] == [[0, 1, 2, 3, 4, 5]] * seats
    assert all(holder.way is Compass.WEST for holder in holders)
    assert [(h.index, h.primary, h.networked) for h in holders] == [
        (n, n == 0, seats > 1) for n in range(seats)
    ]


def test_only_the_token_holder_writes_even_while_the_token_travels():
    hub = MemoryHub(2, delayed=True)
    first, second = map(Counter, hub.links)
    first.update(pass_token_to=1)
    for holder in (first, second):
        with pytest.raises(TokenError):
            holder.update()
    hub.deliver()
    second.count = 7
    second.update(pass_token_to=0)
    hub.deliver()
    assert (first.count, first.has_token, second.has_token) == (7, True, False)


@pytest.mark.slow
@given(st.lists(st.tuples(keys, keys, st.booleans()), min_size=1, max_size=12))
def test_two_seats_stay_in_step_over_json(sample, moves):
    hub = MemoryHub(2, delayed=True)
    sessions = [session_of(sample, link) for link in hub.links]
    seen = [[], []]
    for session, states in zip(sessions, seen, strict=True):
        session.on_tick = lambda session=session, states=states: states.append(session.state)
    for (*host_keys, ticks), (*guest_keys, _), deliver in moves:
        for _ in range(ticks):
            sessions[1].tick(Input(0, *guest_keys))
            sessions[0].tick(Input(0, *host_keys))
            if deliver:
                hub.deliver()
    hub.deliver()
    assert seen[0] == seen[1]
    assert len(seen[0]) == sum(move[0][2] for move in moves)
    assert dump_state(sessions[0].state) == dump_state(sessions[1].state)


def test_each_seat_has_its_own_party_and_prompt():
    project = world("@.", "..", events=(event((0, 1), "enter", Say(text="guest")),))
    host, guest = (session_of(project, link) for link in MemoryHub(2).links)
    for _ in range(14):
        guest.tick(Input(direction=S))
        host.tick(Input(direction=E))
    assert [guest.state.party(seat).current_location for seat in (0, 1)] == [(1, 0), (0, 1)]
    assert [bool(seat.prompt) for seat in guest.state.seats] == [False, True]


def test_a_writers_own_echo_does_not_undo_its_later_writes():
    hub = MemoryHub(2, delayed=True)
    writer, reader = map(Counter, hub.links)
    writer.was_updated = lambda: add() if len(added) < 3 else None
    added = []

    def add():
        added.append(1)
        writer.count += 1
        writer.update()

    add()
    add()
    hub.deliver()
    assert (writer.count, reader.seen) == (3, [1, 2, 3])
