"""Games of every command and record survive saving, rewinding, stripping, editing and a second player."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pytest

from editor.document.edits.record_edits import delete_record
from editor.document.edits.reframing import MapFrame, reframe
from engine import OrderedPair, new_game, step
from engine.model.frozen import within
from engine.model.scripts import Command
from engine.model.tagged import plugin_of
from engine.rules.entities.population import CannotStartError
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Art, Toned
from engine.scene.sounds import soundtrack
from engine.session.links import MemoryHub
from engine.session.playtesting.playtest import Playtest
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import IN_GAMES, Stripper
from tests.random_games import ENDS_PLAY, SECRET, GameMaker
from tests.worlds import session_of, to_files

pytestmark = pytest.mark.slow
SEEDS, TICKS = range(6), 240


class Played:
    """`inputs[n]` leads from `states[n]` to the next. Games with an odd seed have two players, in French."""

    def __init__(self, seed):
        self.seed, self.maker, self.seats = seed, GameMaker(seed), 1 + seed % 2
        self.project = self.maker.game()
        self.inputs = list(islice(zip(*map(self.maker.keys, range(self.seats)), strict=False), TICKS))
        self.states = self.played_in(self.project)

    def played_in(self, project):
        start = replace(new_game(project, self.seats, self.seed), language="fr" if self.seats > 1 else None)
        return states_from(project, start, self.inputs)


def states_from(project, state, inputs):
    states = [state]
    for keys in inputs:
        states.append(step(project, states[-1], keys))
    return states


def seen_and_heard(project, state, scene):
    """By the last seat."""
    seat = len(state.seats) - 1
    drawn = scene.compose(project, state, OrderedPair(320, 240), seat, seat)
    return comparable(drawn.items), soundtrack(project, state, seat)


def comparable(drawn):
    """A batch is equal only to itself."""
    if isinstance(drawn, list):
        return list(map(comparable, drawn))
    if isinstance(drawn, Toned):
        return drawn._replace(items=comparable(drawn.items))
    return drawn._replace(batch=drawn.batch.blits) if isinstance(drawn, Art) else drawn


@pytest.fixture(scope="module", params=SEEDS)
def played(request):
    return Played(request.param)


def test_the_games_have_every_command():
    found = {type(each) for seed in SEEDS for each in within(tuple(GameMaker(seed).game().maps.values()))}
    missing = {key for key, kind in Command.kinds().items() if kind not in found and not plugin_of(key)}
    assert missing <= set(ENDS_PLAY)  # which are mostly left out


def test_a_game_that_is_loaded_goes_on_and_looks_the_same(played):
    project, scene = played.project, Scene()
    for tick in range(played.seed, TICKS - 12, 19):
        loaded = load_state(dump_state(played.states[tick]))
        assert states_from(project, loaded, played.inputs[tick : tick + 12])[-1] == played.states[tick + 12]
        fitted = reconciled(project, loaded, keeps_words=True)
        assert seen_and_heard(project, fitted, Scene()) == seen_and_heard(project, played.states[tick], scene)


def test_going_back_gives_the_same_state(played):
    run = Playtest(played.project, played.states[0])
    states = [run.state]
    for keys in played.inputs[:150]:
        run.advance(keys)
        states.append(run.state)
    for frame in (149, 7, 60, 130):
        run.seek(frame)
        assert run.state == states[frame]


def test_the_stripped_game_plays_the_same_and_holds_no_notes(played):
    game, scene = Stripper().game(played.project), Scene()
    assert [path for path, content in to_files(game).items() if SECRET.encode() in content] == []
    for ours, theirs in list(zip(played.states, played.played_in(game), strict=True))[::15]:
        for name in ("entities", "switches", "variables", "texts", "timer", "random", "scenery"):
            assert getattr(ours, name) == getattr(theirs, name)
        assert seen_and_heard(played.project, ours, scene) == seen_and_heard(game, theirs, Scene())


def test_two_seats_with_other_options_stay_alike(played):
    host, guest = (session_of(played.project, link) for link in MemoryHub(2).links)
    host.options.change(text_speed="slow", always_run=True)
    guest.options.change(text_speed="instant", language="fr", language_chosen=True)
    for own, other in islice(zip(played.maker.keys(0), played.maker.keys(1), strict=False), 120):
        guest.tick(other)
        host.tick(own)
        assert guest.state == host.state
    assert [seat.options for seat in host.state.seats] == [host.options.value, guest.options.value]


def edits_of(played):
    project, dice = played.project, played.maker.dice
    yield GameMaker(played.seed + 100).game()
    yield reframe(project, project.maps["here"], MapFrame(OrderedPair(4, 5), OrderedPair(-1, 1)))
    for kind in dice.sample(IN_GAMES, 5):
        edited = project
        for key in project.all_of(kind):
            edited = delete_record(edited, kind, key)
        yield edited


def test_no_edit_under_a_running_or_saved_game_breaks_it(played):
    for number, project in enumerate(edits_of(played)):
        tick = 10 + 30 * number
        with suppress(CannotStartError):
            state = reconciled(project, played.states[tick], played.project if number % 2 else None)
            states = states_from(project, state, played.inputs[tick : tick + 20])
            assert all(seen_and_heard(project, each, Scene())[0] for each in states[::10])
            assert [fault for fault in states[-1].faults if "Error" in fault.message] == []
            assert load_state(dump_state(states[-1])) == states[-1]
