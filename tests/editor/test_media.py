from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PyQt6.QtGui import QImage, QPainter

from editor.document.edits.media_edits import add_font, add_image, add_sound
from editor.document.edits.record_edits import delete_record
from editor.formats.tables.clipboard import block_text, pasted_rows
from editor.formats.tables.columns import columns_of
from editor.formats.tables.raw_sheets import tidy
from editor.media.assets import read_picture
from editor.media.image_uses import ImageUse, likely_uses
from editor.media.media_files import decode_font, decode_sound, read_media
from editor.render.font_widths import measure_font
from engine.model.fields import Kind
from engine.model.font import text_width
from engine.player.qt.painting import paint_text
from engine.scene.draw import Text
from engine.storage.errors import FileError
from tests.media import bold_font, sheet, silence, write
from tests.worlds import world

OPAQUE = {"ground": "teal"}
MP3 = b"\xff\xfb\x90" + bytes(40)


@pytest.mark.parametrize(
    ("name", "content", "roles", "use"),
    [
        ("Actor1.png", sheet(576, 384), (), ImageUse.CHARACTERS),
        ("Actor1.png", sheet(384, 256), ("portrait", "enemy"), ImageUse.CHARACTERS),
        ("$Big.png", sheet(576, 384), (), ImageUse.CHARACTER),
        ("!$Gate.png", sheet(144, 384), ("enemy",), ImageUse.CHARACTER),
        ("hero.png", sheet(48, 64), (), ImageUse.CHARACTER),
        ("giant.png", sheet(288, 384), ("sprite",), ImageUse.CHARACTER),
        ("Actor1.png", sheet(576, 288), ("sprite",), ImageUse.FACES),
        ("enemies/Bat.png", sheet(240, 240), (), ImageUse.ENEMY),
        ("bat.png", sheet(240, 240), ("enemy",), ImageUse.ENEMY),
        ("face.png", sheet(50, 50, **OPAQUE), (), ImageUse.PORTRAIT),
        ("field.png", sheet(320, 240, **OPAQUE), (), ImageUse.BACKGROUND),
        ("Window.png", sheet(192, 192), (), ImageUse.WINDOW_SKIN),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_an_image_is_taken_for_what_it_most_likely_is(tmp_path, name, content, roles, use):
    assert likely_uses(read_picture(write(tmp_path / name, content)), roles)[0] is use


def test_a_sheet_gives_a_sprite_for_each_filled_slot_and_its_file_goes_with_the_last(tmp_path):
    image = read_picture(write(tmp_path / "Town_folk.png", sheet(576, 384, (0, 5))))
    project, sprites, path = add_image(world("@"), image, ImageUse.CHARACTERS)
    assert [(s.name, s.origin, s.frame_size, s.cell_width) for s in sprites] == [
        ("Town folk 1", (0, 0), (48, 48), 48),
        ("Town folk 6", (144, 192), (48, 48), 48),
    ]
    project = delete_record(project, Kind.SPRITE, sprites[0].id)
    assert project.assets[path] == image.content
    assert path not in delete_record(project, Kind.SPRITE, sprites[1].id).assets


def test_a_blank_sheet_is_refused(tmp_path):
    image = read_picture(write(tmp_path / "blank.png", sheet(576, 384, ())))
    with pytest.raises(FileError, match="every slot of the sheet is empty"):
        add_image(world("@"), image, ImageUse.CHARACTERS)


def test_a_second_file_of_one_name_replaces_nothing():
    first = add_sound(world("@"), decode_sound(Path("hit.wav"), silence(1)))
    project, (second,), path = add_sound(first.project, decode_sound(Path("hit.wav"), silence(2)))
    assert (second.name, project.assets[first.path], project.assets[path]) == (
        "hit 2",
        silence(1),
        silence(2),
    )


@pytest.mark.parametrize(
    ("name", "seconds", "role"),
    [("a.wav", 1, "effect"), ("a.wav", 9, "music"), ("bgm/a.wav", 1, "music"), ("me/a.wav", 9, "fanfare")],
)
def test_music_is_told_from_effects_by_folder_or_length(name, seconds, role):
    assert add_sound(world("@"), decode_sound(Path(name), silence(seconds))).records[0].role == role


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (b"OggS" + bytes(24) + b"\x01vorbis", ".ogg"),
        (b"fLaC" + bytes(60), ".flac"),
        (MP3, ".mp3"),
        (b"ID3\3\0\0\0\0\1\0" + b"x" * 128 + MP3, ".mp3"),
    ],
    ids=["ogg", "flac", "mp3", "tagged"],
)
def test_a_sound_is_stored_under_its_real_format(content, suffix):
    assert add_sound(world("@"), decode_sound(Path("misnamed.wav"), content)).path.endswith(suffix)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", b"text", "this kind of file cannot be added"),
        ("empty.png", b"", "the file is empty"),
        ("half.png", sheet(48, 64)[:60], "damaged"),
        ("text.ogg", b"text", "not a WAV, Ogg, MP3, FLAC or M4A sound"),
        ("half.wav", silence(1)[:500], "cut short"),
        ("text.ttf", b"text", "not a TrueType or OpenType font"),
        ("half.otf", b"OTTO\0\5" + bytes(9), "cut short"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_bad_file_is_refused_with_its_name_and_cause(tmp_path, name, content, cause):
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read_media(write(tmp_path / name, content))


@given(
    st.sampled_from([silence(1)[:20], silence(1)[:40], b"ID3", b"OggS", b"OTTO\0\1"]), st.binary(max_size=60)
)
def test_any_bytes_are_kept_whole_or_refused_in_words(start, rest):
    for decode in (decode_sound, decode_font):
        with suppress(FileError):
            assert decode(Path("file"), start + rest).content == start + rest


def test_a_bold_font_is_drawn_as_wide_as_it_was_measured(qapp):
    file, line = decode_font(Path("Bold.ttf"), bold_font()), "little trifles, little trifles III"
    project, (font,), _ = add_font(world("@"), file, measure_font(file.content))
    image = QImage(1000, 48, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_text(painter, Text(x=0, y=0, text=line, colour="#fff", scale=4, font=font), project.assets)
    inked = max(x for x in range(image.width()) if image.pixel(x, 30))
    assert inked == pytest.approx(4 * text_width(line, font), rel=0.03)


@pytest.mark.slow
@given(
    st.lists(
        st.lists(st.text('a=-1\t\n"é', min_size=1).filter(str.strip), min_size=1, max_size=3),
        min_size=1,
        max_size=3,
    )
)
def test_a_copied_block_pastes_as_it_was(block):
    names = columns_of(Kind.ITEM)[:1] * 3
    assert pasted_rows(block_text(names, block)) == [list(map(tidy, row)) for row in block]
