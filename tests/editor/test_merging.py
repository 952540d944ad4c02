"""Three-way merges, by themselves and through real git."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.checks import errors_in
from editor.analysis.disputes import disputes, sides_in_words
from editor.cli.main import main
from editor.document.document import Document
from editor.document.edits.reframing import MapFrame, reframe
from editor.merging.conflicts import settled
from editor.merging.git_setup import set_up_git
from editor.merging.parts import merge_into
from editor.merging.reloading import merge_disk_changes
from engine import FileError, load
from engine.commands.dialogue import Say
from engine.commands.flow import If, Wait
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ground import tile_in
from engine.model.ids import new_id
from engine.model.items import Item
from engine.model.limits import MAX_FOES
from engine.model.project import Switch
from engine.storage.folder import save_folder
from engine.storage.layout import changes_between, content_of, from_files, parts_of
from tests.kingdom import kingdom
from tests.team import Repository, painted
from tests.worlds import as_text, drawn_map, npc, to_files

A, B, C, D = (Say(text=letter) for letter in "ABCD")
BASE = kingdom("@...", "....", actors=(npc((3, 1), script=(A, B, C)),))


def merge(ours, theirs, base=BASE):
    before = parts_of(base)
    merged = merge_into(ours, before, changes_between(before, parts_of(theirs)))
    files = to_files(merged)
    assert from_files(files, files.get, str) == merged
    return merged


def remapped(project=BASE, **changes):
    return project.put(project.maps["here"].evolve(**changes))


def scripted(*script):
    return remapped(actors=(npc((3, 1), script=script),))


def all_settled(project, take_other):
    while found := disputes(project):
        project = settled(project, found[0].path, found[0].conflict, take_other)
    return project


def test_painting_one_cell_changes_one_line_of_one_file(tmp_path):
    repository = Repository(tmp_path, BASE)
    repository.commit(lambda project: painted(project, "#", (2, 1)))
    assert repository.git("diff", "--numstat", "HEAD~").stdout == "1\t1\tour game/maps/here.json\n"


@pytest.mark.slow
def test_branches_that_paint_one_row_and_add_things_of_one_name_merge_cleanly(tmp_path):
    def adding(symbol, cell):
        def edit(project):
            made = (
                drawn_map("..", name=new_id("Cave")),
                Item(id=new_id("Key"), name="Key"),
                Switch(id=new_id("Open"), name="Open"),
            )
            actors = (*project.maps["here"].actors, npc(cell, name=new_id("Guard")))
            return painted(remapped(project, actors=actors), symbol, cell).put(*made)

        return edit

    repository = Repository(tmp_path, BASE)
    assert repository.merge(adding("#", (1, 0)), adding("~", (2, 0))).returncode == 0
    merged = load(repository.root)
    assert (as_text(merged.maps["here"])[0], len(merged.maps["here"].actors), merged.conflicts) == (
        ".#~.",
        3,
        {},
    )
    assert [
        len(getattr(merged, table)) - len(getattr(BASE, table)) for table in ("maps", "items", "switches")
    ] == [2, 2, 2]


@pytest.mark.slow
def test_a_real_conflict_stops_git_and_leaves_a_file_that_opens_with_both_versions(tmp_path):
    repository = Repository(tmp_path, BASE)
    done = repository.merge(
        lambda p: painted(p, "#", (0, 1), (1, 1)), lambda p: painted(p, "~", (1, 1), (2, 1))
    )
    assert done.returncode == 1 and "our game/maps/here.json: 1 conflict" in done.stderr
    project = load(repository.root)
    assert [dispute.title for dispute in disputes(project)] == ["here › ground: 1 cell"]
    assert [problem.code for problem in errors_in(project)] == ["merge-conflict"]
    assert [as_text(all_settled(project, other).maps["here"])[1] for other in (False, True)] == [
        "##~.",
        "#~~.",
    ]


@pytest.mark.slow
def test_without_the_driver_conflict_markers_are_named_and_the_file_is_left_alone(tmp_path):
    repository = Repository(tmp_path, BASE, driver=False)
    repository.merge(lambda p: painted(p, "#", (1, 0)), lambda p: painted(p, "~", (2, 0)))
    file = repository.root / "maps/here.json"
    marked, document = file.read_bytes(), Document.open(repository.root)
    (error,) = document.damaged.values()
    line = next(n for n, text in enumerate(marked.splitlines(), 1) if text.startswith(b"<<<"))
    assert (error.cause, error.where) == ("a git merge conflict is unresolved here", f"line {line}")
    document.commit("Edit", document.project.with_settings(name="Renamed"))
    document.save()
    document.save(tmp_path / "copy")
    assert file.read_bytes() == (tmp_path / "copy/maps/here.json").read_bytes() == marked


@pytest.mark.slow
def test_setting_up_merges_again_what_gits_lines_could_not(tmp_path):
    repository = Repository(tmp_path, BASE, driver=False)
    repository.merge(lambda p: painted(p, "#", (1, 0), (3, 0)), lambda p: painted(p, "~", (2, 0), (3, 0)))
    assert set_up_git(repository.root) == ["maps/here.json"]
    project = load(repository.root)
    assert (as_text(project.maps["here"])[0], as_text(all_settled(project, True).maps["here"])[0]) == (
        ".#~#",
        ".#~~",
    )


def test_setting_up_twice_changes_nothing_and_needs_a_repository(tmp_path, monkeypatch):
    repository = Repository(tmp_path / "repository", BASE)
    set_up_git(repository.root)
    assert repository.git("status", "--short").stdout == ""
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(FileError, match="not in a git repository"):
        set_up_git(tmp_path)


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ((D, B, C), (A, B, D), (D, B, D)),
        ((Wait(), A, B, C), (A, B, C, D), (Wait(), A, B, C, D)),
        ((A, C), (A, B, C, D), (A, C, D)),
        ((A, B.evolve(speaker="Bo"), C), (A, D, C), (A, D.evolve(speaker="Bo"), C)),
        ((A, B, Wait(), C), (A, D, C), (A, D, Wait(), C)),
    ],
)
def test_scripts_merge_command_by_command(ours, theirs, both):
    assert (
        merge(scripted(*ours), scripted(*theirs))
        == merge(scripted(*theirs), scripted(*ours))
        == scripted(*both)
    )


def test_two_rewordings_of_a_line_are_a_conflict_that_reads_well():
    project = merge(scripted(A, D, C, Wait()), scripted(A, If(then=(B,)), C))
    (dispute,) = disputes(project)
    ours, theirs = sides_in_words(project, dispute)
    assert (dispute.title, "    Say: “D”" in ours, "        Say: “B”" in theirs) == (
        "here › npc: pages",
        True,
        True,
    )
    assert all_settled(project, True) == scripted(A, If(then=(B,)), C, Wait())


def test_an_edit_against_a_deletion_keeps_what_waswith_edit_until_the_designer_chooses():
    potion = BASE.items["potion"].evolve(price=1)
    project = merge(BASE.evolve(items=BASE.items.without("potion")), BASE.put(potion))
    assert (project.items["potion"], "potion" in all_settled(project, True).items) == (potion, False)
    project = merge(remapped(actors=()), scripted(D))
    assert (all_settled(project, False), all_settled(project, True)) == (remapped(actors=()), scripted(D))


def test_tilesets_that_both_sides_put_in_one_slot_stay_apart():
    base = BASE.put(
        *(
            BASE.tilesets["tiles"].evolve(id=key, tiles=({"place": (1, 0), "description": key},))
            for key in "xy"
        )
    )
    ours, theirs = (
        painted(remapped(base, tilesets=("tiles", key)), "#", (n, 0), slot=2) for n, key in enumerate("xy")
    )
    project = merge(ours, theirs, base)
    game_map = project.maps["here"]
    assert [tile_in(project, game_map, game_map.tiles[0].cells.get(x, 0))[0].description for x in (0, 1)] == [
        "x",
        "y",
    ]


def test_a_map_that_grew_takes_the_other_sides_paint_but_one_that_was_changed_by_hand_is_kept_whole():
    here, theirs = BASE.maps["here"], painted(BASE, "~", (1, 1))
    grown = painted(reframe(BASE, here, MapFrame(OrderedPair(5, 2), ORIGIN)), "#", (4, 0), (4, 1))
    assert as_text(merge(grown, theirs).maps["here"]) == ["....#", ".~..#"]
    shifted = BASE.put(drawn_map("#....", "#....", actors=(npc((4, 1)),)))
    project = merge(shifted, theirs)
    assert (all_settled(project, False), all_settled(project, True)) == (shifted, theirs)


def test_a_merge_that_would_break_a_limit_is_a_conflict():
    def troop(*counts):
        return BASE.put(BASE.troops["slime"].evolve(enemies=[{"enemy": "slime", "count": n} for n in counts]))

    most = MAX_FOES - 1
    assert len(disputes(merge(troop(most, 1), troop(1, most), troop(1, 1)))) == 1


def test_only_the_selected_cells_of_a_conflict_are_settled():
    project = merge(painted(BASE, "#", (0, 0), (1, 0)), painted(BASE, "~", (0, 0), (1, 0)))
    (dispute,) = disputes(project)
    project = settled(project, dispute.path, dispute.conflict, True, {(1, 0)})
    assert (as_text(project.maps["here"])[0], [c[:2] for c in disputes(project)[0].conflict.cells]) == (
        "#~..",
        [(0, 0)],
    )


def test_cells_are_not_taken_into_a_map_that_has_been_shifted_since():
    project = merge(painted(BASE, "#", (0, 0)), painted(BASE, "~", (0, 0)))
    project = reframe(project, project.maps["here"], MapFrame(OrderedPair(5, 2), OrderedPair(1, 0)))
    with pytest.raises(ValueError, match="resized or shifted"):
        all_settled(project, True)


def with_edit(project, edit):
    kind, number = edit
    here = project.maps["here"]
    match kind:
        case "paint":
            return painted(project, "#~L"[number % 3], (number % 4, number // 4 % 2))
        case "name":
            return remapped(project, name=str(number))
        case "note":
            return remapped(
                project, properties=here.properties.set("ab"[number % 2], (1, 1.0, True)[number % 3])
            )
        case "add":
            return remapped(
                project,
                actors=(
                    *(a for a in here.actors if a.id != f"n{number % 3}"),
                    npc((number % 4, 0), name=f"n{number % 3}"),
                ),
            )
        case "drop":
            return remapped(project, actors=here.actors[1:])
        case "say":
            return remapped(
                project,
                actors=tuple(
                    a.evolve(pages=(a.pages[0].evolve(script=(A, B, C, D)[number % 3 : number]),))
                    for a in here.actors
                ),
            )
    return project.put(project.items["potion"].evolve(price=number))


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["paint", "paint", "name", "note", "add", "drop", "say", "price"]), st.integers(0, 7)
    ),
    max_size=5,
)


@pytest.mark.slow
@settings(max_examples=200)
@given(EDITS, EDITS)
def test_taking_the_other_version_throughout_is_merging_the_other_way_round(our_edits, their_edits):
    def essence(project):
        here = project.maps["here"]
        notes = sorted(map(repr, here.properties.items()))
        return here.swap(actors=(), properties={}), notes, set(here.actors), project.items

    ours, theirs = reduce(with_edit, our_edits, BASE), reduce(with_edit, their_edits, BASE)
    assert (merge(ours, BASE), merge(BASE, theirs), merge(ours, ours)) == (ours, theirs, ours)
    one_way, other_way = merge(ours, theirs), merge(theirs, ours)
    assert bool(one_way.conflicts) == bool(other_way.conflicts)
    assert essence(all_settled(one_way, True)) == essence(all_settled(other_way, False))


def files_for(tmp_path, *parts):
    for name, part in zip("OAB", parts, strict=True):
        (tmp_path / name).write_bytes(content_of(part))
    return [str(tmp_path / name) for name in "OAB"]


def test_the_command_tells_a_nameless_file_by_its_content(tmp_path, capsys):
    potion = BASE.items["potion"]
    assert (
        main(["merge", *files_for(tmp_path, potion, potion.evolve(price=1), potion.evolve(name="Tonic"))])
        == 0
    )
    assert (tmp_path / "A").read_bytes() == content_of(potion.evolve(price=1, name="Tonic"))
    assert main(["merge", *files_for(tmp_path, potion, potion.evolve(price=1), potion.evolve(price=2))]) == 1
    assert main(["merge", *files_for(tmp_path, potion, potion, b'{"format": 1,')]) == 2
    assert "B, line 1" in capsys.readouterr().err and (tmp_path / "A").read_bytes() == content_of(potion)


@pytest.fixture
def two(tmp_path):
    save_folder(BASE, tmp_path)
    return Document.open(tmp_path), Document.open(tmp_path)


def save(document, project):
    document.commit("Edit", project)
    document.save()


def test_changes_on_disk_come_in_and_are_never_saved_over(two):
    mine, theirs = two
    save(theirs, painted(theirs.project, "~", (1, 0)).evolve(items=theirs.project.items.without("key")))
    mine.commit("Paint", painted(mine.project, "#", (0, 0)))
    with pytest.raises(FileError, match="something else has changed it"):
        mine.save()
    assert sorted(merge_disk_changes(mine, mine.read_disk_changes())) == [
        "database/items/key.json",
        "maps/here.json",
    ]
    assert mine.modified and mine.read_disk_changes() is None
    mine.save()
    merge_disk_changes(theirs, theirs.read_disk_changes())
    assert (as_text(theirs.project.maps["here"])[0], "key" in theirs.project.items, theirs.modified) == (
        "#~..",
        False,
        False,
    )


def test_a_file_that_is_damaged_while_open_is_not_overwritten_and_comes_back_when_mended(two, tmp_path):
    mine, file = two[0], tmp_path / "maps/here.json"
    sound = file.read_bytes()
    file.write_bytes(sound[:-9])
    merge_disk_changes(mine, mine.read_disk_changes())
    with pytest.raises(FileError, match="it is damaged, and saving would overwrite it"):
        save(mine, painted(mine.project, "#", (0, 0)))
    file.write_bytes(sound)
    merge_disk_changes(mine, mine.read_disk_changes())
    mine.save()
    assert (mine.damaged, as_text(load(tmp_path).maps["here"])[0]) == ({}, "#...")
