import random
from contextlib import suppress
from pathlib import Path

import pytest

from editor.media.assets import decode_picture, pixels_of
from engine.storage.errors import FileError, LimitError
from tests.aseprite_files import aseprite, cel, layer, linked, palette, plain, tags, tilemap, tileset

RED, BLUE, WHITE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [255] * 4, [0] * 4
GROUP = [
    layer(),
    layer(kind=1, opacity=128),
    layer(level=1),
    layer(level=1),
    cel(0, WHITE),
    cel(2, RED),
    cel(3, BLUE),
]
TURNED = [
    tileset(2, *[CLEAR] * 4, RED, BLUE, WHITE, WHITE),
    layer(kind=2),
    tilemap(0, 0, 1 | 1 << 31, 1 | 1 << 29),
]
INDEXED = [palette(RED, BLUE), layer(), cel(0, [0], [1])]
DRAWN = {
    "grey": (aseprite((1, 1), [layer(), cel(0, [9, 99])], depth=16), [[[9, 9, 9, 99]]]),
    "indexed": (aseprite((2, 1), INDEXED, depth=8, clear=1), [[RED, CLEAR]]),
    "background": (aseprite((1, 1), [palette(RED), layer(flags=9), cel(0, [0])], depth=8), [[RED]]),
    "overhang": (aseprite((2, 1), [layer(), cel(0, RED, BLUE, at=(-1, 0))]), [[BLUE, CLEAR]]),
    "opacities": (aseprite((1, 1), [layer(opacity=128), cel(0, RED, opacity=128)]), [[[255, 0, 0, 64]]]),
    "hidden group": (aseprite((1, 1), [layer(flags=0, kind=1), layer(level=1), cel(1, RED)]), [[CLEAR]]),
    "reference": (aseprite((1, 1), [layer(flags=65), cel(0, RED)]), [[CLEAR]]),
    "plain group": (aseprite((1, 1), GROUP), [[BLUE]]),
    "blended group": (aseprite((1, 1), GROUP, flags=3), [[[127, 127, 255, 255]]]),
    "z-index": (aseprite((1, 1), [layer(), layer(), cel(0, RED, z=1), cel(1, BLUE)]), [[RED]]),
    "linked": (aseprite((1, 1), [layer(), cel(0, RED)], [], [linked(0, 0)]), [[RED, CLEAR, RED]]),
    "tags": (
        aseprite((1, 1), [layer(), tags((0, 1), (2, 3))], [], [cel(0, RED)], []),
        [[CLEAR] * 2, [RED, CLEAR]],
    ),
    "tilemap": (
        aseprite((6, 2), TURNED),
        [[CLEAR, CLEAR, BLUE, RED, RED, WHITE], [CLEAR, CLEAR, WHITE, WHITE, BLUE, WHITE]],
    ),
}


def drawn(content, **how):
    return pixels_of(decode_picture(Path("art.aseprite"), content, **how).content).tolist()


@pytest.mark.parametrize("name", DRAWN)
def test_a_file_is_drawn_as_the_specification_says(name):
    assert drawn(DRAWN[name][0]) == DRAWN[name][1]


@pytest.mark.parametrize(
    ("mode", "grey"),
    list(
        enumerate(
            [102, 82, 224, 194, 102, 204, 255, 127, 163, 196, 102, 143, 204, 204, 204, 102, 255, 102, 255]
        )
    ),
)
def test_each_blend_mode_mixes_two_greys(mode, grey):
    chunks = [layer(), layer(mode=mode), cel(0, [204, 204, 204, 255]), cel(1, [102, 102, 102, 255])]
    assert drawn(aseprite((1, 1), chunks))[0][0] == pytest.approx([grey, grey, grey, 255], abs=1)


def test_twelve_frames_make_a_sprite_and_a_map_file_takes_the_first():
    content = plain((1, 1), *((n, 0, 0) for n in range(12)))
    assert [[pixel[0] for pixel in row] for row in drawn(content)] == [
        [0, 1, 2],
        [3, 4, 5],
        [6, 7, 8],
        [9, 10, 11],
    ]
    assert drawn(content, first_frame=True) == [[[0, 0, 0, 255]]]


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        (b"ASEF" * 40, FileError, "not an Aseprite file"),
        (plain((2, 2), RED[:3])[:-3], FileError, "cut short"),
        (aseprite((2, 2), [layer(), cel(0, RED, size=(2, 2))]), FileError, "pixels are missing"),
        (aseprite((1, 1), [layer(), linked(0, 0)]), FileError, "linked to one that is not there"),
        (aseprite((20_000, 1), []), LimitError, "20000×1 pixels"),
        (aseprite((1, 1), [layer(), cel(0, RED, size=(60_000, 60_000))]), LimitError, "the limit is"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name(content, error, cause):
    with pytest.raises(error, match=rf"art\.aseprite.*{cause}"):
        drawn(content)


@pytest.mark.slow
def test_damage_is_refused_or_drawn_and_never_raises_anything_else():
    dice, read = random.Random(1), 0
    for _ in range(600):
        content = bytearray(dice.choice(list(DRAWN.values()))[0])
        for _ in range(dice.randint(1, 3)):
            content[dice.randrange(128, len(content))] = dice.choice([0, 1, 2, 3, 255])
        with suppress(FileError):
            read += bool(drawn(bytes(content)))
    assert 0 < read < 600
