"""A merge of scripts and pages keeps what both sides meant, or is a conflict."""

import pytest

from editor.merging.parts import merge_part
from engine.commands.dialogue import Say
from engine.commands.flow import If, Wait
from engine.commands.party import ChangeItems
from engine.model.actors import PartySetup, Start
from engine.model.languages import Language, Translation
from engine.model.scripts import SpecialEvent
from engine.model.settings import Settings
from engine.model.tiles import TerrainKind, TerrainSet, TerrainTile, Tileset
from engine.storage.layout import Contested
from tests import merge_oracle
from tests.merge_oracle import by_lines, by_the_driver, verdicts
from tests.worlds import drawn_map, npc

A, B, C, D = (Say(text=letter) for letter in "ABCD")
POTION, SWORD = ChangeItems(item="potion"), ChangeItems(item="sword")
TEN, W = POTION.evolve(amount=10), Wait()
CONFLICT = "a conflict"


def outcome(base, ours, theirs):
    """The same whichever side merges."""
    results = [merge_part(base, *sides) for sides in ((ours, theirs), (theirs, ours))]
    assert isinstance(results[0], Contested) == isinstance(results[1], Contested)
    return CONFLICT if isinstance(results[0], Contested) else results[0]


def shared(*script):
    return SpecialEvent(id="e", name="E", script=script)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ((POTION, SWORD), (SWORD, POTION), (TEN, SWORD), (SWORD, TEN)),
        ((POTION,), (SWORD,), (TEN,), CONFLICT),
        ((A, B, C, D), (B, C, D, A), (B, C, D), CONFLICT),
        ((A, B, C, D), (D, A, B, C), (A, D, B, C), CONFLICT),
        ((A, B, C, D), (B, C, D, A), (A, B, D), (B, D, A)),
        ((A, B, W, C, D), (B, A, W, C, D), (A, B, W, D, C), (B, A, W, D, C)),
        ((A, If()), (If(then=(A,)),), (If(),), CONFLICT),
        ((A, If()), (If(then=(A,)),), (If(otherwise=(A,)),), CONFLICT),
        ((A, If()), (If(then=(B,)),), (A, If(otherwise=(C,))), (If(then=(B,), otherwise=(C,)),)),
        ((A, B, POTION), (A, POTION), (A, TEN), (A, TEN)),
        ((W, W, W), (W, W), (W, Wait(seconds=9), W), CONFLICT),
        ((A, B), (A, W, B), (A, POTION, B), CONFLICT),
    ],
)
def test_a_script(base, ours, theirs, both):
    assert outcome(shared(*base), shared(*ours), shared(*theirs)) == (
        both if both is CONFLICT else shared(*both)
    )


def test_an_edit_follows_its_page():
    first, second = (npc((0, 0), script=(command,)).pages[0] for command in (POTION, SWORD))
    more = first.evolve(script=(TEN,))
    base, ours, theirs, both = (
        npc((0, 0)).evolve(pages=pages)
        for pages in ((first, second), (second, first), (more, second), (second, more))
    )
    assert outcome(*(drawn_map(".", actors=(each,)) for each in (base, ours, theirs))).actors == (both,)


@pytest.mark.parametrize("third", [(), (A,)])
def test_a_command_that_went_to_another_event_does_not_come_back_or_run_twice(third):
    def town(*scripts):
        return drawn_map(
            ".", actors=tuple(npc((0, 0), name=f"n{n}", script=s) for n, s in enumerate(scripts))
        )

    assert outcome(town((A,), (), ()), town((), (A,), ()), town((), (), third)) == CONFLICT


@pytest.mark.slow
def test_a_long_script_of_like_commands_merges():
    def waits(**at):
        return shared(*(Wait(seconds=at.get(f"n{n}", 1)) for n in range(2000)))

    assert outcome(waits(), waits(n5=2), waits(n1500=3)) == waits(n5=2, n1500=3)


def test_both_sides_may_add_members_but_not_choose_different_leaders():
    def party(*members):
        return Settings(name="", party=PartySetup(members=members))

    assert merge_part(party("a"), party("a", "b", "c"), party("a", "c", "d")) == party("a", "b", "c", "d")
    assert outcome(party("a", "z"), party("b", "z"), party("c", "z")) == CONFLICT


def test_a_start_does_not_take_its_map_from_one_side_and_its_cell_from_the_other():
    versions = (("town", (1, 1)), ("cave", (1, 1)), ("town", (5, 5)))
    assert outcome(*(Settings(name="", start=Start(map=m, position=p)) for m, p in versions)) == CONFLICT


def test_tiles_are_not_marked_as_a_terrain_whose_number_the_other_side_gave_away():
    def tileset(names, *marked):
        tiles = tuple(TerrainTile(place=(x, 0), around=(kind,) * 8) for x, kind in marked)
        kinds = tuple(TerrainKind(name=name, colour="#000000") for name in names)
        return Tileset(
            id="t", name="T", terrains=(TerrainSet(name="S", matches="corner", kinds=kinds, tiles=tiles),)
        )

    base = tileset(["Sand", "Water", "Lava"])
    assert outcome(base, tileset(["Water", "Lava"]), tileset(["Sand", "Water", "Lava"], (0, 2))) == CONFLICT
    one, other = (tileset(["Sand", "Water", "Lava"], mark) for mark in ((0, 1), (1, 2)))
    assert len(outcome(base, one, other).terrains[0].tiles) == 2


def test_a_language_that_both_sides_began_is_one():
    def french(**texts):
        lines = tuple(Translation(context="e", source=source, text=text) for source, text in texts.items())
        return Language(id="fr", name="Français", code="fr", lines=lines)

    both = outcome(None, french(Yes="Oui", No="Non"), french(Yes="Oui", Key="Clé"))
    assert [both.translate("e", text) for text in ("Yes", "No", "Key")] == ["Oui", "Non", "Clé"]
    assert outcome(None, french(Key="Clé"), french(Key="Clef")) == CONFLICT


@pytest.mark.slow
@pytest.mark.parametrize("alike", [False, True])
def test_no_random_merge_is_wrong_and_most_are_clean(alike):
    found = verdicts(700, alike, by_the_driver)
    assert found["wrong"] == []
    assert len(found["right"]) > len(found["conflict"])


@pytest.mark.slow
def test_nor_is_any_by_gits_lines():
    assert verdicts(60, False, by_lines)["wrong"] == []


def test_the_oracle_finds_out_a_merge_that_drops_a_side():
    found = merge_oracle.verdicts(60, False, lambda base, ours, theirs: ours)
    assert len(found["wrong"]) > 5 * len(found["right"])
