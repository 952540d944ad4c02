"""Run by test_additions.py, in an editor that has the guide's additions."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QToolButton

from editor.cli.main import main
from engine.model.actors import Marker
from engine.model.items import Item
from engine.model.scripts import Trigger
from tests.worlds import E, Game, as_text, event, place

MAZE = "###\n#..\n###"


def test_the_command_is_offered_in_a_script_and_runs(designer):
    designer.give(designer.map.evolve(events=(event((1, 0), Trigger.ENTER),)))
    designer.press("F7")
    designer.double_click((1, 0))
    designer.add_command("Toll")
    settings = designer.project.settings
    game = Game(designer.project.evolve(settings=settings.evolve(party=settings.party.evolve(gold=200))))
    game.walk(E)
    assert (game.party.gold, game.page) == (180, "Thank you.")


def test_the_action_has_its_entry_and_undo_step(designer):
    designer.give(designer.map.evolve(markers=(Marker(id="spot", name="Spot", position=(1, 1)),)))
    designer.menu("Map", "Remove all markers")
    assert (designer.map.markers, designer.steps[-1]) == ((), "Remove all markers")


def test_the_tool_has_its_key_entry_button_and_undo_step(designer):
    designer.in_palette(place("#"))
    designer.press("K")
    assert designer.hint == "Drag from corner to corner."
    designer.on_map((1, 0), (3, 2))
    assert as_text(designer.map)[:3] == ["..#.....", ".###....", "..#....."]
    designer.press("F6", "B")
    designer.menu("Tools", "Cross")
    designer.on_map((5, 0), (7, 2))
    assert designer.steps == ["Draw a cross of tiles", "Draw a cross of passability"]
    buttons = designer.bench.toolbar.findChildren(QToolButton)
    assert [button.text() for button in buttons if button.isVisible() and button.isChecked()] == [
        "Passability",
        "Cross",
    ]


def test_the_check_reaches_the_panel_and_the_command_line(designer, tmp_path, capsys):
    designer.session.document.commit("Add", designer.project.put(Item(id="air", name="Air", price=0)))
    designer.press("Ctrl+Shift+M")
    designer.qtbot.waitUntil(
        lambda: bool(designer.bench.problems.rows.findItems("[free-item]", Qt.MatchFlag.MatchEndsWith))
    )
    designer.press("Ctrl+S")
    main(["check", str(tmp_path / "game")])
    assert "it costs nothing [free-item]" in capsys.readouterr().out


def test_the_format_comes_in_and_goes_out_by_the_file_menu(designer, tmp_path):
    (file := tmp_path / "cave.maze").write_text(MAZE)
    (out := tmp_path / "out").mkdir()

    def choose(dialog):
        assert "*.maze" in dialog.nameFilters()[0]
        designer.entering(file)(dialog)

    def accept(dialog):
        designer.click(dialog.ok)

    with designer.answering(choose, accept):
        designer.menu("File", "Import maps…")
    with designer.answering(designer.entering(out), accept):
        designer.menu("File", "Export as mazes…")
    assert (designer.map.name, (out / f"{designer.map.id}.maze").read_text()) == ("cave", MAZE)


def test_the_format_comes_in_and_goes_out_by_the_command_line(tmp_path, capsys):
    theirs, game, out = tmp_path / "theirs", tmp_path / "game", tmp_path / "out"
    theirs.mkdir()
    (theirs / "cave.maze").write_text(MAZE)
    (theirs / "ragged.maze").write_text("##\n#")
    assert main(["import", str(theirs), "--into", str(game)]) == 2
    assert "ragged.maze: it should have rows of one length" in capsys.readouterr().err
    assert main(["export", str(game), "--to", "maze", "-o", str(out)]) == 0
    assert [file.read_text() for file in out.glob("*.maze")] == [MAZE]
