import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from editor.analysis.checks import find_problems
from editor.analysis.finding.usage import left_dangling
from editor.document.document import Document
from editor.document.edits.copies import add_copies, shifted
from editor.document.edits.record_edits import delete_record
from editor.document.edits.subjects import InTable
from editor.document.edits.tileset_edits import add_sheet
from editor.media.assets import add_asset, read_picture
from editor.media.sheet_guess import guess_cut
from editor.painting.inks import PatternInk
from editor.painting.stamps import tile_stamp
from editor.painting.strokes import Stroke, ToolContext, paint
from editor.painting.surfaces import TileSurface
from editor.painting.tools import brush
from editor.shipped_projects import blank_project, starter_project
from engine import FileError, OrderedPair
from engine.commands.members import ChangeHp
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.enemies import EncounterTable
from engine.model.fields import Kind
from engine.model.ground import tiles_at
from engine.model.troops import Troop
from engine.rules.entities.intelligences import Patrol
from tests.strategies import edits, field
from tests.worlds import drawn_map, event, npc, place, sheet_image, to_files, world


@pytest.mark.slow
@given(st.lists(st.tuples(edits, st.none() | st.integers(0, 1)), min_size=1, max_size=12))
def test_edits_then_as_many_undos_restore_identical_bytes(steps):
    document = Document(field())
    before = to_files(document.project)
    for apply, gesture in steps:
        document.commit("Edit", apply(document.project), gesture)
    after = to_files(document.project)
    for _ in steps:
        document.undo()
    assert (to_files(document.project), document.modified) == (before, False)
    for _ in steps:
        document.redo()
    assert to_files(document.project) == after


def test_a_gesture_is_one_step_until_a_save_ends_it(tmp_path):
    document = Document(world("@"))
    for name in "ab":
        document.commit("Rename", document.project.with_settings(name=name), "typing")
    document.commit("Nothing", document.project)
    document.save(tmp_path)
    document.commit("Rename", document.project.with_settings(name="c"), "typing")
    assert (len(document.history.done), document.modified) == (2, True)
    document.undo()
    assert (document.project.settings.name, document.modified) == ("b", False)


def test_saving_into_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    document = Document(world("@"))
    with pytest.raises(FileError, match="not empty"):
        document.save(tmp_path)
    assert (document.folder, [file.name for file in tmp_path.iterdir()]) == (None, ["thesis.txt"])


def test_deleting_a_tileset_erases_its_tiles_and_keeps_the_others(tmp_path):
    sheet_image().rotate(180).save(tmp_path / "second.png")
    project = world("@.")
    project, second = add_sheet(
        project, "Second", read_picture(tmp_path / "second.png"), project.tilesets["tiles"].sheet
    )
    stamp, stroke = tile_stamp(second.id, [place("~")]), Stroke.at(OrderedPair(1, 0))
    project = project.put(
        paint(
            brush.TOOL,
            ToolContext(project, TileSurface("ground"), PatternInk("ground", stamp)),
            project.maps["here"],
            stroke,
        )
    )
    project = delete_record(project, Kind.TILESET, "tiles")
    tiles = [
        [(t.art_path, t.place) for t, _ in tiles_at(project, project.maps["here"], (x, 0))] for x in (0, 1)
    ]
    assert tiles == [[], [("assets/art-second.png", place("~"))]]
    assert sorted(project.assets) == ["assets/art-second.png", "assets/doll.png"]
    assert [problem.code for problem in find_problems(project)] == [
        "blocked-arrival"
    ]  # the start lost its tile


def test_deleting_a_map_leaves_a_located_problem_at_each_door_to_it():
    there = drawn_map(".", name="there", markers=(Marker(id="m", name="m", position=(0, 0)),))
    project = world("@.", events=(event((1, 0), "enter", Transfer(marker="m"), name="door"),)).put(there)
    assert [hit.command.number for hit in left_dangling(project, [InTable(Kind.MAP, "there")])] == [0]
    (problem,) = find_problems(delete_record(project, Kind.MAP, "there"))
    assert (problem.message, problem.place.cell) == (
        "here › door › Transfer: its marker no longer exists",
        (1, 0),
    )


def test_deleting_a_character_never_turns_a_command_on_the_whole_party():
    project = delete_record(
        world("@", events=(event((0, 0), "enter", ChangeHp(who="bo")),)), Kind.CHARACTER, "bo"
    )
    assert project.settings.party.members == ("ada",)
    assert [problem.message for problem in find_problems(project)] == [
        "here › event › Change HP: its character no longer exists"
    ]


def test_a_copy_has_its_own_id_name_and_route():
    guard = npc((1, 1), Patrol(route=((2, 1),)))
    _, copy = add_copies(drawn_map("...", actors=(guard,)), [shifted(guard, 4, -1)]).actors
    assert (copy.id != guard.id, copy.name, copy.pages[0].control.route) == (True, "npc 2", ((6, 0),))


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif", "webp", "jpg"])
def test_art_comes_in_as_png_under_a_name_of_its_own(tmp_path, suffix):
    Image.new("RGB", (8, 4), "red").save(tmp_path / f"Röd sten.{suffix}")
    picture = read_picture(tmp_path / f"Röd sten.{suffix}")
    project, path = add_asset(world("@"), picture)
    assert (path, picture.size, picture.content[1:4]) == ("assets/art-rod-sten.png", (8, 4), b"PNG")
    assert add_asset(project, picture)[1] == "assets/art-rod-sten-2.png"


def test_what_is_no_image_or_too_large_is_refused_by_name(tmp_path):
    (tmp_path / "notes.png").write_text("hello")
    Image.new("1", (16385, 1)).save(tmp_path / "wide.png")
    with pytest.raises(FileError, match=r"notes\.png: this is not a PNG"):
        read_picture(tmp_path / "notes.png")
    with pytest.raises(FileError, match=r"wide\.png: the image is 16385×1 pixels; the limit is 16384"):
        read_picture(tmp_path / "wide.png")


@pytest.mark.parametrize(
    ("size", "cut"), [((265, 199), ((32, 32), 1, 1)), ((256, 64), ((16, 16), 0, 0)), ((5, 7), ((5, 7), 0, 0))]
)
def test_the_cut_of_a_sheet_is_guessed(tmp_path, size, cut):
    Image.new("1", size).save(tmp_path / "sheet.png")
    guess = guess_cut(read_picture(tmp_path / "sheet.png"), OrderedPair(16, 16))
    assert (guess.art_resolution, guess.margin, guess.spacing) == cut


@pytest.mark.slow
def test_the_shipped_projects_have_no_problems(sample):
    assert [find_problems(project) for project in (sample, starter_project("a"), blank_project("b"))] == [
        [],
        [],
        [],
    ]


def _twin_markers(project):
    game_map = project.maps["here"].evolve(markers=(Marker(id="m", name="m", position=(0, 0)),))
    return project.put(game_map, game_map.evolve(id="twin"))


@pytest.mark.parametrize(
    ("spoil", "code", "words"),
    [
        (
            lambda p: p.evolve(assets=p.assets.set("assets/doll.png", b"hi")),
            "missing-asset",
            "doll.png is damaged",
        ),
        (lambda p: p.put(p.maps["here"].evolve(tilesets=())), "broken-reference", "here › ground"),
        (lambda p: p.put(p.maps["here"].evolve(actors=(npc((70, 0)),))), "outside-map", "here › npc"),
        (_twin_markers, "duplicate-id", "its twin on here"),
        (lambda p: p.with_settings(party={"members": ["bo"]}), "invisible-party", "no sprite"),
        (
            lambda p: p.with_settings(levels=[{"value": 1, "name": n, "colour": "#FF0000"} for n in "ab"]),
            "duplicate-level",
            "b: a",
        ),
        (lambda p: p.with_settings(start=None), "no-start", "no start"),
        (lambda p: p.put(Troop(id="t", name="Boss")), "nothing-to-fight", "Boss: this troop"),
        (lambda p: p.put(EncounterTable(id="e", name="Cave")), "nothing-to-fight", "Cave: this encounter"),
    ],
)
def test_checks(spoil, code, words):
    problem = find_problems(spoil(world("@")))[0]
    assert (problem.code, words in problem.message) == (code, True)


def test_a_first_save_that_failed_can_be_tried_again(tmp_path):
    (tmp_path / "database/switches").mkdir(parents=True)
    Document(world("@")).save(tmp_path)
    assert Document.open(tmp_path).project == world("@")
