"""System.json, the font and the window skin."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from editor.formats.rpgmaker.documents import Table
from editor.media.assets import pixels_of
from editor.render.font_widths import measure_font
from engine.commands.entities import Face
from engine.commands.party import Board
from engine.model.fields import THE_PARTY
from engine.model.font import wrap
from engine.state.voice import LINE_WIDTH
from tests.formats.rpgmaker.games import blank_map, imported
from tests.worlds import png


def even_font(flavor=None):
    """Its letters are half as wide as it is high, as those of RPG Maker's font are."""
    builder, glyphs = FontBuilder(1000), [".notdef", "letter"]
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(dict.fromkeys([*range(32, 127), 160], "letter"))
    builder.setupGlyf(dict.fromkeys(glyphs, TTGlyphPen(None).glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Even", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.font.flavor, written = flavor, io.BytesIO()
    builder.save(written)
    return written.getvalue()


STYLE = b"/* url(old.ttf) */ @font-face { font-family: 'GameFont'; src: url('My%20font.ttf'); }"
MZ = {"advanced": {"mainFontFilename": "even.woff", "fontSize": 26}}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "file", "flavor", "letters", "beside_a_face"),
    [
        ({}, "My font.ttf", None, 55, 43),
        (MZ, "even.woff", "woff", 60, 47),
        (MZ, "even.woff", "woff2", 60, 47),
    ],
)
def test_the_box_holds_the_originals_lines(qapp, tmp_path, system, file, flavor, letters, beside_a_face):
    files = {"fonts/gamefont.css": STYLE, f"fonts/{file}": even_font(flavor)}
    project = imported(tmp_path, system=system, files=files).project
    font = project.fonts[project.settings.font]
    assert font.widths == measure_font(project.assets[font.path]) and font.path.endswith(".ttf")
    assert len(wrap("x" * letters, LINE_WIDTH, font)) == 1 < len(wrap("x" * (letters + 4), LINE_WIDTH, font))
    assert len(wrap("x" * beside_a_face, LINE_WIDTH - project.settings.dialogue.portrait_room, font)) == 1
    assert project.settings.dialogue.lines == 4
    assert not project.settings.dialogue.avoids_the_party


@pytest.mark.slow
def test_a_damaged_font_leaves_the_built_in_one(tmp_path):
    game = imported(tmp_path, system=MZ, files={"fonts/even.woff": even_font("woff")[:200]})
    assert game.project.settings.font is None
    assert any("even.woff" in str(error) for error in game.report.refused)


def test_terms_get_our_blanks(tmp_path):
    messages = {
        "levelUp": "%1 est %2 %3 !",
        "obtainGold": "%1\\G trouvés.",
        "obtainExp": "%1 %2.",
        "enemyRecovery": "%1 : %3 %2",
        "emerge": None,
    }
    given = {"basic": ["Niveau", "", "Vie", "PV"], "commands": [None, "Fuir", ""], "messages": messages}
    terms = imported(tmp_path, system={"terms": given, "currencyUnit": "écus"}).project.settings.terms
    assert (terms.levelled, terms.healed) == ("{name} est Niveau {amount} !", "{name} : {amount} PV")
    assert (terms.won, terms.gold) == ("{amount} Experience. {thing} trouvés.", "{amount} écus")
    assert (terms.flee, terms.fight, terms.appears) == ("Fuir", "Attack", "{name} appears!")


def test_the_party_its_start_and_its_menu(tmp_path):
    system = {
        "partyMembers": [2, 9, None, 1, 2],
        "startX": 3,
        "optFollowers": True,
        "menuCommands": [True, False, True],
    }
    project, ids, _ = imported(tmp_path, system=system, actors=[{"name": "Ada"}, {"name": "Bo"}])[:3]
    settings = project.settings
    assert settings.party.members == (ids.of(Table.ACTORS, 2), ids.of(Table.ACTORS, 1))
    assert settings.start.map in project.maps and settings.start.position == (3, 0)
    assert (settings.party.followers, settings.party.speed, settings.autosave) == (True, 3.75, False)
    assert [entry.does for entry in settings.party_menu.entries][:3] == ["items", "equipment", "quests"]


def test_the_skin_gives_its_text_colours(tmp_path):
    sheet = Image.new("RGBA", (192, 192))
    sheet.paste("#102030", (96, 144, 108, 156))
    sheet.paste("#aabbcc", (168, 156, 180, 168))
    files = {"img/system/Window.png": png(sheet)}
    skin = imported(tmp_path, system={"windowTone": [-300, 0, 40, 0]}, files=files).project.settings.skin
    assert (skin.text, skin.accent, skin.opacity, skin.tone.channels) == (
        "#102030",
        "#aabbcc",
        75,
        (-255, 0, 40, 0),
    )


def test_an_encrypted_game_keeps_plain_windows_and_writes_its_title(tmp_path):
    files = dict.fromkeys(("img/system/Window.png_", "img/titles1/Sea.png_"), b"")
    settings = imported(
        tmp_path, system={"title1Name": "Sea", "optDrawTitle": False}, files=files
    ).project.settings
    assert settings.skin.picture is None and settings.title_picture and settings.shows_title


@pytest.mark.slow
def test_encrypted_tiles_show_where_one_can_walk(tmp_path):
    flags = [16] + [0] * 1536 + [15]
    tilesets = [{"name": "Field", "flags": flags, "tilesetNames": ["", "", "", "", "Floor", "", "", "", ""]}]
    game_map = blank_map(2, 1, data=[1536, 1537] + [0] * 10)
    files = {"img/tilesets/Floor.rpgmvp": b""}
    project = imported(tmp_path, tilesets=tilesets, maps={1: game_map}, files=files).project
    (tileset,) = project.tilesets.values()
    floor, wall = pixels_of(project.assets[tileset.sheet.art_path])[24, [24, 72]].astype(int)
    assert floor[3] == wall[3] == 255 and (floor[:3] - wall[:3] > 40).all()


def test_only_a_vehicle_that_starts_somewhere_comes_in(tmp_path):
    system = {"ship": {"startMapId": 1, "startX": 2, "startY": 1}, "boat": {"startMapId": 0}}
    project = imported(tmp_path, system=system).project
    (ship,), (game_map,) = project.vehicles.values(), project.maps.values()
    (entity,) = game_map.actors
    assert (ship.name, ship.speed, entity.position) == ("Ship", 7.5, (2, 1))
    assert entity.pages[0].script == (Board(vehicle=ship.id), Face(who=THE_PARTY, way="west"))
