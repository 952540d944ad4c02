from dataclasses import replace

import pytest

from engine import Input, OrderedPair, Phase, Transaction, new_game, register_behaviour, step
from engine.commands.dialogue import Say
from engine.commands.members import ChangeHp
from engine.rules.entities.intelligences import Wander
from engine.state.game import Seat
from engine.state.policy import Assumptions
from engine.storage.states import dump_state, load_state
from tests.worlds import E, Game, npc, world

calls = []


def _half_done(transaction, me):
    transaction.set_switch("lever", True)
    transaction.change(me, current_location=OrderedPair(9, 9))
    transaction.roll("dice", 6)
    raise KeyError("oops")


def _noting(phase):
    return lambda transaction, me, other: calls.append((phase, other.id))


INTERACTION = (Phase.BEGIN_INTERACTION, Phase.INTERACT_WITH, Phase.END_INTERACTION)
FAILS = register_behaviour("test_fails", {Phase.UPDATE: _half_done})
LISTENS = register_behaviour("test_listens", {phase: _noting(phase) for phase in INTERACTION})


def with_behaviours(project, *behaviours):
    transaction = Transaction(project, new_game(project))
    transaction.change(transaction.entity("here/npc"), behaviours=behaviours)
    return transaction.commit()


def test_a_transaction_sees_its_own_writes_and_leaves_the_old_state_alone():
    project = world("@..", actors=(npc((1, 0)),))
    state = new_game(project)
    transaction = Transaction(project, state)
    (entity,) = transaction.entities_at("here", (1, 0))
    transaction.change(entity, current_location=OrderedPair(2, 0))
    transaction.add(replace(entity, id="twin"))
    assert [[e.id for e in transaction.entities_at("here", (x, 0))] for x in (1, 2)] == [
        ["twin"],
        ["here/npc"],
    ]
    transaction.remove(entity)
    assert transaction.entities_at("here", (2, 0)) == []
    assert sorted(transaction.commit().entities) == ["party/0", "twin"]
    assert state == new_game(project)
    with pytest.raises(ValueError, match="already"):
        transaction.add(state.party())


def test_a_handler_that_fails_changes_nothing_and_is_reported():
    project = world("@.", actors=(npc((1, 0)),))
    state = step(project, with_behaviours(project, FAILS))
    assert (state.switches, state.random, state.entities["here/npc"].current_location) == ({}, {}, (1, 0))
    assert [str(fault) for fault in state.faults] == ["here (1, 0), npc: KeyError: 'oops'"]


def test_a_behaviour_is_called_for_the_phases_it_offers_and_no_others():
    game = Game(world("@", ".", actors=(npc((0, 1), script=(Say(text="hi"),)),)))
    game.state = with_behaviours(game.project, "responds", LISTENS)
    calls.clear()
    game.wait(5).act()
    assert calls == [(phase, "party/0") for phase in INTERACTION[:2]]
    game.read()
    assert calls == [(phase, "party/0") for phase in INTERACTION]


def test_every_behaviour_is_updated_at_every_tick_and_a_failing_goodbye_stops_nothing():
    ticks = []
    table = {Phase.UPDATE: lambda tx, _: ticks.append(tx.tick), Phase.END_INTERACTION: lambda *_: 1 / 0}
    game = Game(world("@", ".", actors=(npc((0, 1), script=(ChangeHp(),)),)))
    game.state = with_behaviours(game.project, "thinks", "responds", register_behaviour("test_counts", table))
    game.act().wait(2)
    assert (ticks, game.hp, game.state.seats[0].busy) == ([0, 1, 2, 3], [19, 9], False)
    assert [fault.message for fault in game.state.faults] == ["ZeroDivisionError: division by zero"]


def test_a_behaviour_that_waits_to_be_ready_is_not_called_while_its_entity_rests():
    ticks = []

    def rest(transaction, me):
        ticks.append(transaction.tick)
        transaction.change(me, ready_at=transaction.tick + 3)

    game = Game(world("@", ".", actors=(npc((0, 1)),)))
    game.state = with_behaviours(game.project, register_behaviour("test_rests", {Phase.READY: rest}))
    game.wait(8)
    assert ticks == [0, 3, 6]


def test_a_committed_state_is_not_changed_by_what_its_transaction_does_afterwards():
    project = world("@..")
    transaction = Transaction(project, new_game(project))
    transaction.population.slide(transaction.party(0), OrderedPair(1, 0))
    state = transaction.commit()
    transaction.population.slide(transaction.party(0), OrderedPair(2, 0))
    assert Transaction(project, state).entities_at("here", OrderedPair(1, 0)) == [state.party()]


def test_an_attempt_that_fails_is_undone_in_every_slice_and_leaves_an_outer_one_whole():
    project = world("@..")
    transaction = Transaction(project, new_game(project), [Input(action=True)])

    def write_everything():
        transaction.set_switch("lever", False)
        transaction.set_variable("count", 3)
        transaction.alter(transaction.alteration("here", OrderedPair(1, 0)).swap(passability=255))
        transaction.population.slide(transaction.party(0), OrderedPair(2, 0))
        transaction.seats.change_stage(0, music="")
        transaction.seats.add(Seat())
        transaction.inputs.consume(0)
        transaction.autoruns.put("here/event:0", 1)
        transaction.roll("dice", 6)
        transaction.globals.ending = "Soon"
        transaction.commit()
        raise KeyError

    def outer():
        transaction.set_switch("lever", True)
        assert isinstance(transaction.attempt(write_everything), KeyError)

    assert transaction.attempt(outer) is None
    assert transaction.commit() == replace(new_game(project), switches={"lever": True})
    assert (transaction.project, transaction.inputs[0].action) == (project, True)
    assert transaction.entities_at("here", OrderedPair(0, 0)) == [transaction.party(0)]


def test_a_state_keeps_its_policy_on_the_way_to_a_guest():
    project = world("@.", "..", actors=(npc((1, 0), Wander(pause=0)),))
    game = Game(project)
    game.state = load_state(dump_state(replace(game.state, policy=Assumptions())))
    assert (game.trail(120), game.walk(E).at) == ([(1, 0)], (1, 0))
