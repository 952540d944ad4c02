"""A command that needs a marker or an entity of another map is an error, just where it would fail in play."""

import random

import pytest

from editor.analysis.checks import find_problems
from editor.ui.forms.reference_fields import choices
from engine.commands.conditions import SwitchIs
from engine.commands.entities import (
    Face,
    MoveRoute,
    RemoveEntity,
    SetIntelligence,
    ShowBalloon,
    ShowEntity,
    Spawn,
    WalkTo,
)
from engine.commands.flow import Break, Call, If, Loop, Stop
from engine.commands.party import Board, Transfer
from engine.commands.stage import Pan
from engine.commands.world import ChangePassability
from engine.model.actors import Marker
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.scripts import SpecialEvent
from engine.rules.entities.intelligences import Follow
from tests.worlds import Game, drawn_map, event, npc, world

DOWN, UP, LEVER = Transfer(marker="well"), Transfer(marker="yard"), SwitchIs(switch="lever")
TO_WELL, TO_YARD = Pan(marker="well", seconds=0), Pan(marker="yard", seconds=0)


def house(*script, shared=(), in_a_cell=False, rat=None):
    """The script is that of someone in front of the party, or of that cell."""
    rat = rat or npc((2, 0), name="rat")
    cellar = drawn_map(
        "...", name="cellar", markers=(Marker(id="well", name="Well", position=(0, 0)),), actors=(rat,)
    )
    actors = npc((2, 0), name="cat"), *[npc((0, 1), script=script)] * (not in_a_cell)
    events = (event((0, 1), "action", *script),) * in_a_cell
    project = world(
        "@..", "...", actors=actors, events=events, markers=(Marker(id="yard", name="Yard", position=(0, 0)),)
    )
    return project.put(cellar, SpecialEvent(id="shared", name="Shared", script=shared))


def wrong(project):
    return [problem.cause for problem in find_problems(project) if problem.code == "wrong-map"]


def faults(project):
    return Game(project).act().wait(5).faults


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        TO_WELL,
        WalkTo(who=THE_PARTY, marker="well"),
        WalkTo(who="rat", marker="well"),
        Spawn(original="cat", marker="well"),
        Face(who=THE_PARTY, way="towards", other="rat"),
        *(
            kind(who="rat")
            for kind in (Face, MoveRoute, RemoveEntity, SetIntelligence, ShowBalloon, ShowEntity)
        ),
    ],
)
def test_each_command_is_reported_until_a_transfer_comes_first(command):
    (cause,) = wrong(house(command))
    assert cause.endswith("is on cellar, but the party is on here") and faults(house(command))
    assert wrong(house(DOWN, command)) == faults(house(DOWN, command)) == []


@pytest.mark.parametrize(
    ("project", "cause"),
    [
        (house(DOWN, TO_YARD), "“Yard” is on here, but the party is on cellar"),
        (house(DOWN, Face()), "“This entity” is on here"),
        (house(DOWN, Spawn(original="rat")), "“This event's cell” is on here"),
        (house(Face(), in_a_cell=True), "means nothing in a cell event"),
        (house(Call(event="shared"), shared=(TO_WELL,)), "in Shared, “Well” is on cellar"),
        (house(Call(event="shared"), TO_YARD, shared=(DOWN,)), "the party is on cellar"),
        (house(If(condition=LEVER, then=(DOWN, Stop())), TO_WELL), "the party is on here"),
        (house(SetIntelligence(control=Follow(leader="rat"))), "“rat” is on cellar"),
        (house(rat=npc((2, 0), Follow(leader="cat"), name="rat")), "“cat” is on here"),
    ],
)
def test_it_follows_the_party_through_the_script(project, cause):
    (found,) = wrong(project)
    assert cause in found


@pytest.mark.parametrize(
    "project",
    [
        house(ChangePassability(marker="well"), Spawn(original="rat"), Pan()),
        house(Face(who=THE_PARTY, way="north", other="rat")),
        house(Call(event="shared"), shared=(If(condition=LEVER, then=(TO_WELL,)),)),
        house(Loop(body=(If(condition=LEVER, then=(TO_WELL, Break())), DOWN))),
        house(Spawn(original="rat"), rat=npc((2, 0), name="rat", script=(TO_YARD,))),
    ],
)
def test_what_can_work_is_let_be(project):
    assert wrong(project) == []


@pytest.mark.parametrize("kind", [Face, MoveRoute, RemoveEntity, ShowBalloon])
def test_a_command_may_name_the_original_of_a_spawned_copy(kind):
    project = house(Spawn(original="rat", marker="yard"), kind(who="rat"), TO_YARD)
    assert wrong(project) == faults(project) == []


def test_a_vehicle_may_have_been_left_on_any_map():
    boat = npc((2, 0), name="rat", script=(Board(is_this_entity=True),))
    assert wrong(house(Face(who="rat"), rat=boat)) == []


def random_script(dice, plain, depth):
    def block():
        return random_script(dice, plain, depth - 1)

    nested = (
        [If(condition=LEVER.evolve(on=False), then=block(), otherwise=()), Loop(body=(*block(), Break()))]
        if depth
        else []
    )
    return tuple(dice.choices(plain + nested, k=dice.randint(1, 4)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_a_straight_script_is_reported_exactly_if_it_fails_in_play(seed):
    dice, plain = random.Random(seed), [DOWN, UP, TO_WELL, TO_YARD, Face(who="rat"), Face(who="cat")]
    shared = random_script(dice, plain, 0)
    straight = house(*random_script(dice, [*plain, Call(event="shared")], 0), shared=shared)
    assert bool(wrong(straight)) == bool(faults(straight))
    # Every branch of this one is taken, so whatever is reported must fail.
    branching = house(*random_script(dice, [*plain, Call(event="shared")], 2), shared=shared)
    assert faults(branching) or not wrong(branching)


def test_a_form_offers_an_entity_that_is_spawned_from_another_map():
    wings = drawn_map("..", name="wings", actors=(npc((0, 0), name="bat"), npc((1, 0), name="owl")))
    project = world("@.", events=(event((1, 0), "enter", Spawn(original="bat")),)).put(wings)
    offered = choices(project, Ref(Kind.ENTITY), frozenset(["here"]))
    assert [option.text for option in offered] == ["wings › bat"]
