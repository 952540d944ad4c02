"""What format 1 wrote keeps working."""

import hashlib
import json
import os
import re
import shutil
from functools import reduce
from operator import getitem

import pytest
import zstandard

from editor.merging.conflicts import other_version
from editor.recovery.backups import Backups
from editor.recovery.journal import read_journal
from engine import FileError, GameState, load
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.project import TABLES
from engine.model.recordings import Recording
from engine.model.settings import Settings
from engine.rules.reconcile import reconciled
from engine.session.replay.replayer import replay
from engine.storage import migrations
from engine.storage.folder import save_folder
from engine.storage.object_migration import with_object_layers
from engine.storage.states import dump_state, load_state
from tests.frozen import FROZEN
from tests.fuzz.spoiling import places
from tests.worlds import Game, to_files

PROJECT, BUNDLE, TALKING = FROZEN / "project", FROZEN / "game.twgame", FROZEN / "talking.json"
# Kinds of record that came after the fixture was frozen.
ADDED_SINCE = {
    "rule_set",
    "rule_list",
    "animation",
    "hud_element",
    "quest",
    "class",
    "statistic",
    "equipment_type",
    "ability_type",
}
ADDED_SINCE |= {"custom_class", "custom_enum"}


def resumed(file):
    game = Game(load(PROJECT))
    game.state = reconciled(game.project, load_state(file.read_bytes()))
    return game


def test_the_frozen_project_and_bundle_are_one_game_whose_playtest_passes():
    project = load(PROJECT)
    assert load(BUNDLE) == project
    assert {kind for kind in TABLES if not project.all_of(kind)} <= ADDED_SINCE
    assert project.maps["zoo"].properties == {"n": 3, "note": "Grüße", "on": True, "half": 0.5}
    result = replay(project, project.playtests["run"])
    assert (result.passed, result.report) == (True, ())


def test_a_game_saved_in_a_dialogue_goes_on():
    game = resumed(TALKING)
    assert (game.page, game.at) == ("Hello", (2, 0))
    assert game.act().choose("Yes").wait(5).party.items == {"key": 1}
    assert game.faults == []


def test_a_game_saved_in_a_battle_goes_on():
    game = resumed(FROZEN / "fighting.json")
    assert [fighter.name for fighter in game.seat.battle.fighters] == ["Ada", "Bo", "Slime A", "Slime B"]
    for _ in range(300):
        if game.seat.battle:
            game.wait(10).act()
    assert (game.seat.battle, game.party.items, game.faults) == (None, {"potion": 2}, [])


def test_a_game_saved_in_a_cutscene_goes_on():
    game = resumed(FROZEN / "cutscene.json").wait(60)
    assert (game.page, game.npc("elder").current_location, game.party.ride.vehicle) == (
        "Done",
        (3, 2),
        "boat",
    )
    assert (game.state.variables, game.seat.stage.music, game.faults) == ({"count": 4}, "tune", [])


def test_a_board_game_saved_in_the_computers_turn_goes_on():
    game = Game(load(PROJECT).with_settings(move_rules="board_game"))
    game.state = reconciled(game.project, load_state((FROZEN / "board.json").read_bytes()))
    assert (game.state.turn.piece, game.state.turn.dice) == (1, (3, 4, 2))
    game.until(lambda: game.state.turn.piece == 0)
    assert (game.state.turn.phase, game.faults) == ("roll", [])


def test_every_frozen_file_is_written_again_with_all_that_it_held():
    on_disk = {file.relative_to(PROJECT).as_posix(): file.read_bytes() for file in PROJECT.rglob("*.*")}
    for path, content in to_files(load(PROJECT)).items():
        old = on_disk.pop(path)
        if content != old:
            lost = facts_in(json.loads(old)) - facts_in(json.loads(content))
            # An object's group has become its layer.
            assert {at[-3:] for at, _ in lost} <= {("objects", 0, "layer"), ("objects", 0, "group")}, path
    assert not on_disk


def facts_in(value, path=()):
    if isinstance(value, dict | list) and value:
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        return {fact for key, inner in entries if key != "format" for fact in facts_in(inner, (*path, key))}
    return {(path, value.rpartition(":")[2].strip() if "rows" in path else json.dumps(value))}


def test_a_layer_that_format_1_hid_stays_out_of_the_game(tmp_path):
    root = shutil.copytree(PROJECT, tmp_path / "game")
    file = root / "maps/zoo.json"
    fields = json.loads(file.read_bytes())
    first = fields["tiles"][0] | {"visible": False}
    fields["tiles"] = [first, first | {"id": "shown", "visible": True}]
    fields["conflicts"] = [{"at": ["tiles", "gone"], "other": first | {"id": "gone"}}]
    file.write_text(json.dumps(fields))
    opened = load(root)
    save_folder(opened, tmp_path / "saved")
    for project in (opened, load(tmp_path / "saved")):
        zoo = other_version(project.maps["zoo"], project.conflicts["maps/zoo.json"][0])
        assert [(layer.visible, layer.in_game) for layer in zoo.tiles] == [
            (False, False),
            (True, True),
            (False, False),
        ]


def test_a_journal_is_recovered():
    unsaved = read_journal(FROZEN / "unsaved.journal")
    project = unsaved.applied_to(load(PROJECT))
    layer = project.maps["zoo"].tiles[0]
    assert (unsaved.torn, project.settings.name, project.conflicts) == (
        False,
        "Edited",
        load(PROJECT).conflicts,
    )
    assert (layer.in_game, layer.cells.get(0, 0), layer.cells.get(1, 0)) == (False, 0, 0)


def test_a_backup_is_restored(tmp_path):
    """Format 1 kept one list of digests for each backup, in a folder that is named after the project's."""
    root = shutil.copytree(PROJECT, tmp_path / "game")
    store = tmp_path / "backups" / hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:16]
    (store / "files").mkdir(parents=True)
    contents = {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.*")}
    digests = {path: hashlib.sha256(content).hexdigest() for path, content in contents.items()}
    for path, digest in digests.items():
        (store / "files" / digest).write_bytes(zstandard.compress(contents[path]))
    (store / "1000.json").write_text(json.dumps(digests))
    backups = Backups(tmp_path / "backups", root)
    assert [backups.load(backup, {}) for backup in backups.listed()] == [load(PROJECT)]


def test_what_only_a_running_character_has_is_in_no_project_file(tmp_path):
    project = load(PROJECT)
    hurt = project.put(project.characters["ada"].evolve(current_hp=3))
    assert to_files(hurt) == to_files(project)
    file = shutil.copytree(PROJECT, tmp_path / "game") / "database/characters/ada.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"current_hp": 3}))
    with pytest.raises(FileError, match="field current_hp: only a saved game has it"):
        load(tmp_path / "game")


def stamping(mark):
    def step(held, fields):
        if held is GameState:
            return fields | {"ending": fields.get("ending", "") + mark}
        if held in (Map, Prefab):
            with_object_layers(fields.get("content", fields))
        return fields | {"name": fields["name"] + mark} if held in (Settings, Recording) else fields

    return step


@pytest.mark.slow
def test_each_file_goes_through_the_steps_that_it_lacks_in_order(monkeypatch, tmp_path):
    monkeypatch.setattr(migrations, "STEPS", [stamping(" 2")])
    root = shutil.copytree(PROJECT, tmp_path / "game")
    opened = load(root)
    save_folder(opened.with_settings(name="Saved"), root, opened)
    formats = [
        json.loads((root / path).read_bytes())["format"] for path in ("project.json", "playtests/run.json")
    ]
    assert formats == [2, 1]
    saved_as_2 = dump_state(load_state(TALKING.read_bytes()))

    migrations.STEPS.append(stamping(" 3"))
    for path, title in ((root, "Saved 3"), (BUNDLE, "Frozen 2 3")):
        assert (load(path).settings.name, load(path).playtests["run"].name) == (title, "Run 2 3")
    assert load_state(TALKING.read_bytes()).ending == load_state(saved_as_2).ending == " 2 3"

    migrations.STEPS.clear()
    with pytest.raises(FileError, match="saved game: it has format 2, from a newer Tilewright"):
        load_state(saved_as_2)


def test_a_file_that_a_step_cannot_take_is_named(monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", [lambda _, fields: fields["lacking"]])
    with pytest.raises(FileError, match=r"project\.json: it is not as format 1 should be"):
        load(PROJECT)


@pytest.mark.parametrize("name", ["talking.json", "fighting.json", "cutscene.json", "board.json"])
def test_an_unknown_field_anywhere_in_a_saved_game_is_refused_or_kept(name):
    document = json.loads((FROZEN / name).read_bytes())
    for fields in [document, *(h[key] for h, key in places(document) if isinstance(h[key], dict))]:
        fields["surprise"] = 1
        try:
            outcome = dump_state(load_state(json.dumps(document).encode())).decode()
        except FileError as error:
            outcome = str(error)
        assert "surprise" in outcome
        del fields["surprise"]


@pytest.mark.parametrize(
    ("trail", "value", "words"),
    [
        (("entities", "party/0", "seat"), 7, "do not match its seats"),
        (("entities", "party/0", "step_ticks"), 0, "entities[party/0] holds what"),
        (
            ("seats", 0, "stage", "tint"),
            {"start": [0, 0, 0], "end": [999, 0, 0]},
            "seats[0].stage holds what",
        ),
        (("seats", 0, "battle", "queue"), [9], "seats[0].battle holds what"),
        (("seats", 0, "threads", 0, "frames"), [], "seats[0].threads[0] holds what"),
    ],
)
def test_a_saved_game_that_no_game_could_have_come_to_is_refused(trail, value, words):
    document = json.loads((FROZEN / "fighting.json").read_bytes())
    document["seats"][0].setdefault("stage", {})
    reduce(getitem, trail[:-1], document)[trail[-1]] = value
    with pytest.raises(FileError, match=re.escape(words)):
        load_state(json.dumps(document).encode())
