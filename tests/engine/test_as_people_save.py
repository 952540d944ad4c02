"""Files that went through another editor, system or paint program read the same."""

import io
import json
import shutil
import sys
import unicodedata

import numpy as np
import pytest
from PIL import Image

from editor.document.document import Document
from editor.formats.importing.files import locate
from editor.media.assets import asset_path, decode_picture, pixels_of
from editor.merging.reloading import merge_disk_changes
from engine import FileError, load
from engine.model.ids import new_id
from engine.model.media import Picture
from engine.player.qt.art import decode
from engine.storage.spelling import file_name
from engine.storage.states import dump_state, load_state
from tests.frozen import FROZEN
from tests.worlds import to_files

NFC = "Forêt 森.png"
NFD = unicodedata.normalize("NFD", NFC)


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(FROZEN / "project", tmp_path / "mon jeu é 遊び")


def retyped(content, encoding):
    fields = json.loads(content, parse_int=lambda digits: float(digits) if len(digits) < 15 else int(digits))
    text = json.dumps(fields, indent="\t", sort_keys=True, ensure_ascii=False)
    return text.replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_every_kind_of_file_retyped(root, encoding):
    for file in root.rglob("*.json"):
        file.write_bytes(retyped(file.read_bytes(), encoding))
    assert load(root) == load(FROZEN / "project")
    saved = (FROZEN / "fighting.json").read_bytes()
    assert dump_state(load_state(retyped(saved, encoding))) == dump_state(load_state(saved))


def name_art(root, old, new):
    for file in root.rglob("*.json"):
        file.write_bytes(file.read_bytes().replace(json.dumps(old).encode(), json.dumps(new).encode()))


@pytest.mark.slow
@pytest.mark.parametrize("spell", [str.upper, lambda path: path.replace("/", "\\"), "./{}".format])
def test_asset_paths_as_windows_takes_them(root, spell):
    sound = load(root)
    for path in sound.assets:
        name_art(root, path, spell(path))
    assert to_files(load(root)) == to_files(sound)


@pytest.mark.parametrize(("on_disk", "written"), [(NFC, NFD), (NFD, NFC)])
def test_accents_as_either_system_encodes_them(root, on_disk, written):
    (root / "assets/face.png").rename(root / "assets" / on_disk)
    name_art(root, "assets/face.png", f"assets/{written}")
    project = load(root)
    assert project.pictures["face"].art_path in project.assets
    assert locate(root / "town.tmx", f"Assets\\{written}").is_file()


def test_a_path_misspelled_while_the_project_is_open(root):
    document = Document.open(root)
    name_art(root, "assets/doll.png", "Assets\\Doll.PNG")
    assert merge_disk_changes(document, document.read_disk_changes()) == []


def encoded(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


GREY = Image.new("RGB", (24, 16), (100, 100, 100))
ART = {
    "16-bit": encoded(Image.fromarray(np.full((16, 24), 100 * 257, np.uint16)), "PNG"),
    "palette": encoded(GREY.quantize(), "PNG"),
    "grey": encoded(GREY.convert("L"), "PNG"),
    "grey and alpha": encoded(GREY.convert("LA"), "PNG"),
    "jpeg": encoded(GREY, "JPEG"),
    "progressive jpeg": encoded(GREY, "JPEG", progressive=True),
    "cmyk jpeg": encoded(GREY.convert("CMYK"), "JPEG"),
    "bmp": encoded(GREY, "BMP"),
    "gif": encoded(GREY, "GIF"),
    "webp": encoded(GREY, "WEBP", quality=100),
    "lossless webp": encoded(GREY, "WEBP", lossless=True),
    "extended webp": encoded(GREY, "WEBP", lossless=True, xmp=b"note"),
}


@pytest.mark.parametrize("kind", ART)
def test_art_looks_the_same_whether_added_or_put_in_the_folder(qapp, tmp_path, kind):
    for content in (ART[kind], decode_picture(tmp_path, ART[kind]).content):
        assert Picture(id="a", name="A", art_path="a").size_in(content) == (24, 16)
        assert decode(content).pixelColor(5, 5).getRgb() == pytest.approx((100, 100, 100, 255), abs=1)
        assert pixels_of(content)[5, 5].tolist() == pytest.approx([100, 100, 100, 255], abs=1)


def test_no_other_kind_of_image_is_drawn(qapp, tmp_path):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="../a.png"/></svg>'
    assert decode(svg) is None
    with pytest.raises(FileError, match="not a PNG"):
        decode_picture(tmp_path, svg)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("CON", "CON game"),
        ("aux.v2", "aux game.v2"),
        ("com¹", "com¹ game"),
        ("Conquest", "Conquest"),
        ('a<b>:"c/d\\e|?*. ', "abcde"),
        ("x" * 79 + ". y", "x" * 79),
        ("🐉" * 80, "🐉" * 50),
    ],
)
def test_a_title_gives_a_name_that_every_system_takes(title, name):
    assert file_name(title) == name


@pytest.mark.skipif(sys.platform == "win32", reason="there is no such file there")
def test_a_typed_id_that_windows_forbids_as_a_file_is_refused(root):
    (root / "events/con.json").write_text('{"format": 1, "id": "con", "name": "A con"}')
    with pytest.raises(FileError, match=r"con\.json.*field id.*Windows forbids"):
        load(root)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_long_map_is_judged_by_its_own_sides_and_not_by_words_in_its_name(root, encoding):
    file = next((root / "maps").iterdir())
    fields = json.loads(file.read_text()) | {"name": '", "width": 9999, "height": 9999, "'}
    padding = " " * (9 << 20)
    file.write_text(json.dumps(fields) + padding, encoding)
    assert load(root).maps[file.stem].width == fields["width"]
    file.write_text(json.dumps(fields | {"width": 5000.0}) + padding + "not parsed", encoding)
    with pytest.raises(FileError, match="the map is 5000×"):
        load(root)


def test_forbidden_names_and_ones_that_differ_in_case_give_portable_files():
    assert new_id("NUL").startswith("nul-")
    assert new_id("Cave").casefold() != new_id("cave").casefold()
    assert asset_path("AUX", ["assets/Art-Aux.png"]) == "assets/art-aux-2.png"
