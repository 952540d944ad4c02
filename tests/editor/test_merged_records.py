"""Lists and records other than scripts merge as both sides meant, and conflicts settle as a side had it."""

import pytest

from editor.document.edits.map_edits import put_part, remove_part
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.substitution import Substitution
from editor.document.edits.terrain_edits import add_kind
from editor.document.edits.tileset_edits import put_tiles
from editor.merging.conflicts import other_version, settled
from editor.merging.parts import merge_into, merge_part
from editor.recovery.journal import JournalWriter, read_journal
from engine import OrderedPair, load
from engine.commands.conditions import AllOf, HasItem
from engine.commands.dialogue import Say
from engine.commands.flow import Wait
from engine.commands.party import ChangeItems
from engine.model.actors import Sprite, Start, Vehicle
from engine.model.characters import Character, Lesson
from engine.model.enemies import Drop, Encounter, EncounterTable, Enemy
from engine.model.fields import Kind
from engine.model.items import Item
from engine.model.languages import Language, Translation
from engine.model.maps import WorldPlace
from engine.model.openings import StartingState, Tally
from engine.model.scripts import SpecialEvent
from engine.model.tiles import AnimationFrame, MapTile, TerrainSet, Tileset
from engine.rules.entities.intelligences import Patrol
from engine.storage.layout import Contested, content_of, from_files, parts_of, with_parts
from tests.editor.test_merged_maps import paint, reframed, sea
from tests.merge_oracle import by_lines
from tests.team import Repository, painted
from tests.worlds import as_text, drawn_map, npc, world

TILES = Tileset(id="x", name="")


def record(kind, **fields):
    return kind(id="x", name="", **fields)


def is_conflict(base, ours, theirs):
    return all(isinstance(merge_part(base, *sides), Contested) for sides in ((ours, theirs), (theirs, ours)))


def reopened(project):
    files = {path: content_of(part) for path, part in parts_of(project).items()}
    return from_files(files, files.__getitem__, str)


def pulled(base, ours, theirs):
    return reopened(merge_into(ours, parts_of(base), parts_of(theirs)))


def all_settled(project, take_other):
    for path, conflicts in project.conflicts.items():
        for conflict in conflicts:
            project = settled(project, path, conflict, take_other)
    return project


def grown_westwards(project, map_id, cells):
    game_map = project.maps[map_id]
    size = OrderedPair(game_map.width + cells, game_map.height)
    return reframe(project, game_map, MapFrame(size, OrderedPair(cells, 0)))


def starting(project, map_id, x):
    return project.with_settings(start=Start(map=map_id, position=(x, 0)))


LISTS = {
    "drops": lambda ns: record(Enemy, drops=[Drop(item="potion", chance=n) for n in ns]),
    "conditions": lambda ns: record(
        SpecialEvent, condition=AllOf(conditions=[HasItem(item="key", at_least=n) for n in ns])
    ),
    "stops": lambda ns: npc((0, 0), Patrol(route=[(n, 0) for n in ns])),
    "frames": lambda ns: MapTile(
        place=(0, 0), animation=[AnimationFrame(place=(0, 0), milliseconds=n) for n in ns]
    ),
}


@pytest.mark.parametrize("holding", LISTS.values(), ids=LISTS)
@pytest.mark.parametrize("theirs", [(1, 1), (1, 2, 2)])
def test_a_deleted_entry_does_not_come_back_as_one_of_two_alike(holding, theirs):
    assert is_conflict(holding((1, 2)), holding((1,)), holding(theirs))


@pytest.mark.parametrize("holding", LISTS.values(), ids=LISTS)
def test_a_deleted_entry_does_not_come_back_by_a_move_next_to_its_like(holding):
    assert is_conflict(holding((1, 2, 1)), holding((1, 2)), holding((1, 1, 2)))
    assert is_conflict(holding((1, 2, 3)), holding((2, 3)), holding((3, 2, 2)))


def test_a_stop_that_one_side_moved_and_the_other_deleted_is_a_conflict():
    assert is_conflict(*map(LISTS["stops"], [(1, 2), (1,), (1, 3)]))


def test_two_deletions_of_like_commands_are_not_taken_for_one():
    hello, bye = Say(text="Hello"), Say(text="Bye")
    scripts = (hello, bye, Wait(), bye), (hello, bye, Wait()), (hello, Wait(seconds=3), bye)
    assert is_conflict(*(record(SpecialEvent, script=script) for script in scripts))


def test_an_edit_does_not_follow_what_only_looks_like_a_move():
    def giving(*gifts):
        return record(SpecialEvent, script=[ChangeItems(item=g[0], amount=int(g[1])) for g in gifts])

    base, ours = giving("a1", "b2", "a2", "b3"), giving("a2", "b2", "a3", "b3")
    assert is_conflict(base, ours, giving("a1", "b2", "c2", "b3"))


@pytest.mark.parametrize(
    ("kind", "field", "entry"),
    [
        (Enemy, "drops", lambda key: Drop(item=key)),
        (EncounterTable, "troops", lambda key: Encounter(troop=key)),
        (Character, "lessons", lambda key: Lesson(ability=key)),
        (StartingState, "variables", lambda key: Tally(variable=key)),
        (Tileset, "terrains", lambda key: add_kind(TerrainSet(name=key, matches="edge"), key)),
    ],
)
def test_both_may_add_to_a_list_of_different_things(kind, field, entry):
    base, ours, theirs, both = (
        record(kind, **{field: [entry(key) for key in keys]}) for keys in ("a", "ab", "ac", "abc")
    )
    assert merge_part(base, ours, theirs) == both


def test_a_variable_that_both_sides_add_is_a_conflict():
    def state(*tallies):
        return record(StartingState, variables=[Tally(variable=key, value=n) for key, n in tallies])

    base, ours = state(("a", 1)), state(("b", 2), ("a", 1))
    assert is_conflict(base, ours, state(("a", 1), ("b", 3)))
    assert is_conflict(base, ours, state(("b", 3), ("a", 1)))


def test_two_weapons_are_not_merged_into_one_hand():
    assert is_conflict(*(record(Character, equipment=worn) for worn in ((), ("sword",), ("axe",))))


@pytest.mark.parametrize(("kind", "field"), [(Item, "worn_by"), (Vehicle, "tags")])
def test_a_list_whose_emptiness_means_any_is_not_emptied_or_refilled_by_a_merge(kind, field):
    def versions(*lists):
        return [record(kind, **{field: tuple(names)}) for names in lists]

    assert is_conflict(*versions("ab", "a", "b"))
    assert is_conflict(*versions("a", "", "ab"))
    assert [merge_part(*versions("a", "ab", "ac"))] == versions("abc")


def test_confirming_a_translation_does_not_confirm_the_other_sides_guess():
    def french(text, fuzzy):
        return record(Language, lines=[Translation(context="c", source="Bat", text=text, fuzzy=fuzzy)])

    base, ours, theirs = french("Batte", True), french("Batte", False), french("Bateau", True)
    assert is_conflict(base, ours, theirs)
    both = pulled(*(world("@").put(each) for each in (base, ours, theirs)))
    assert [all_settled(both, take).languages["x"] for take in (False, True)] == [ours, theirs]


def test_different_fields_of_a_tile_merge_even_if_it_stated_nothing():
    def tileset(**fields):
        return put_tiles(TILES, [MapTile(place=(1, 0), **fields)])

    solid, tagged = tileset(passability=255), tileset(tags=("wall",))
    both = tileset(passability=255, tags=("wall",))
    assert merge_part(TILES, solid, tagged) == both
    assert merge_part(solid, TILES, both) == tagged
    assert merge_part(both, solid, tagged) == TILES
    picture = {"art_path": "assets/tree.png", "art_resolution": (16, 16)}
    assert is_conflict(tileset(**picture), TILES, tileset(counter=True, **picture))


def test_a_layer_that_is_taken_back_lies_where_it_lay():
    base = sea()
    ours, theirs = remove_part(base, base.layer("a")), paint(base, "a", (2, 2), "trees", 3)
    both = pulled(*(world("@").put(each) for each in (base, ours, theirs)))
    assert all_settled(both, True).maps[base.id].tiles == theirs.tiles


def test_a_map_that_both_sides_grew_keeps_its_place_in_the_world():
    base = sea().evolve(world=WorldPlace(world="", position=(0, 0)))
    both = merge_part(base, reframed(base, (11, 9), (2, 0)), reframed(base, (9, 10), (0, 1)))
    assert both.world.position == (-32, -16)
    grown = reframed(sea(), (11, 9), (2, 0))
    assert merge_part(sea(), grown, base).world.position == (-32, 0)


def test_by_lines_a_tileset_that_was_undone_does_not_leave_its_slot_to_another():
    base = paint(sea(), "a", (2, 2), "flowers", 1)
    assert by_lines(base, paint(sea(), "a", (2, 2), "mud", 1), paint(base, "a", (6, 6), "flowers", 1)) is None


def test_by_lines_a_move_is_not_merged_across_a_shift():
    base = sea()
    shifted = put_part(reframed(base, (10, 9), (1, 0)), base.markers[0])
    assert by_lines(base, shifted, put_part(base, base.markers[0].evolve(position=(0, 0)))) is None


@pytest.mark.parametrize("take_other", [False, True])
def test_a_disputed_start_is_one_conflict_and_follows_its_map(take_other):
    base = world("@....").put(drawn_map(".....", name="cave"))
    base = grown_westwards(grown_westwards(base, "here", 1), "cave", 2)
    both = pulled(base, starting(base, "here", 3), starting(base, "cave", 1))
    (conflict,) = both.conflicts["project.json"]
    assert other_version(both.settings, conflict).start == Start(map="cave", position=(1, 0))
    later = reopened(grown_westwards(grown_westwards(both, "here", 1), "cave", 1))
    start = reopened(all_settled(later, take_other)).settings.start
    assert (start.map, start.position.x) == (("cave", 2) if take_other else ("here", 4))


@pytest.mark.parametrize("take_other", [False, True])
def test_a_conflict_that_each_side_settled_its_own_way_is_one_again(take_other):
    base = world("@..")
    disputed = pulled(base, painted(base, "#", (1, 0)), painted(base, "~", (1, 0)))
    ours, theirs = all_settled(disputed, take_other), all_settled(disputed, not take_other)
    both = pulled(disputed, ours, painted(theirs, "#", (2, 0)))
    rows = [as_text(all_settled(both, take).maps["here"]) for take in (take_other, not take_other)]
    assert rows == [[".##"], [".~#"]]
    assert pulled(disputed, ours, painted(ours, "#", (2, 0))) == painted(ours, "#", (2, 0))


@pytest.mark.slow
def test_branches_that_merged_each_other_and_each_kept_its_own_are_in_conflict(tmp_path):
    team = Repository(tmp_path, world("@.."))
    team.merge(lambda p: painted(p, "#", (1, 0)), lambda p: painted(p, "~", (1, 0)))
    team.commit(lambda p: all_settled(p, False))
    team.git("checkout", "theirs")
    team.git("merge", "main^", check=False)
    team.commit(lambda p: all_settled(p, False))
    assert team.git("merge", "main", "-m", "Merge", check=False).returncode == 1
    assert as_text(all_settled(load(team.root), True).maps["here"]) == [".#."]


def test_a_start_waits_for_the_version_of_the_map_that_has_its_cell():
    base = world("@....")
    theirs = starting(grown_westwards(base, "here", 3), "here", 1)
    halfway = with_parts(base, {"project.json": theirs.settings})
    assert with_parts(halfway, {"maps/here.json": theirs.maps["here"]}) == theirs


def test_recovery_leaves_a_start_where_a_teammate_has_put_it_meanwhile(tmp_path):
    saved = world("@....")
    JournalWriter(tmp_path / "journal").write(tmp_path, saved, saved.put(saved.maps["here"].evolve(name="A")))
    on_disk = starting(grown_westwards(saved, "here", 3), "here", 1)
    assert read_journal(tmp_path / "journal").applied_to(on_disk).settings == on_disk.settings


def test_recovery_keeps_a_teammates_new_art_of_the_same_name(tmp_path):
    def with_art(project, name):
        project = project.evolve(assets=project.assets.set("assets/new.png", name.encode()))
        return project.put(Sprite(id=name, name=name, art_path="assets/new.png"))

    saved = world("@")
    JournalWriter(tmp_path / "journal").write(tmp_path, saved, with_art(saved, "mine"))
    both = read_journal(tmp_path / "journal").applied_to(with_art(saved, "theirs"))
    assert [both.assets[both.sprites[name].art_path] for name in ("mine", "theirs")] == [b"mine", b"theirs"]


def test_a_start_that_is_handed_to_a_map_that_was_once_resized_stays_on_its_cell():
    project = grown_westwards(world(".@...").put(drawn_map(".....", name="cave")), "cave", 2)
    replaced = Substitution(project, Kind.MAP, "here", "cave").result()
    assert reopened(replaced).settings.start == Start(map="cave", position=(1, 0))
