from PIL import Image

from tests.worlds import png

BLUE, SAND = (0, 0, 200), (220, 200, 90)


def test_two_files_become_a_terrain_that_is_painted_at_once_and_undone_in_one_step(designer, tmp_path):
    centre = Image.new("RGB", (16, 16), BLUE)
    edge = centre.copy()
    edge.paste(SAND, (12, 0, 16, 16))
    for name, picture in (("centre", centre), ("edge", edge), ("small", centre.resize((5, 5)))):
        (tmp_path / f"{name}.png").write_bytes(png(picture))
    before = designer.project

    def fill_in(dialog):
        for name in ("centre", "small", "edge"):
            assert not dialog.ok.isEnabled()
            designer.session.prompts.choose_files = lambda *_, name=name: [tmp_path / f"{name}.png"]
            designer.click_button(dialog, "From a file…")
            assert ("5×5" in dialog.problem.text()) == (name == "small")
        assert dialog.side.currentText() == "Right"
        assert not dialog.preview.pixmap().isNull()
        designer.click(dialog.ok)

    with designer.answering(fill_in):
        designer.menu("Tileset", "Make a terrain from two pictures…")
    designer.on_map((2, 2), (4, 2))
    assert designer.colour_at((3, 2)) == BLUE
    assert designer.steps == ["Add Terrain", "Paint Terrain"]
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert designer.project == before
