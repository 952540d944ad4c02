"""Random edits and inputs."""

from hypothesis import strategies as st

from editor.document.edits import map_edits, thing_edits
from editor.document.edits.record_edits import delete_record, new_record
from editor.document.edits.subjects import Tiles, edit
from editor.painting.inks import EraserInk, PatternInk, ScatterInk
from editor.painting.stamps import ground_stamp, tile_stamp
from editor.painting.strokes import Stroke, ToolContext, paint
from editor.painting.surfaces import GroundSurface, TileSurface
from editor.painting.tools import brush, ellipse, fill, line, rectangle
from engine import Compass, OrderedPair
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.model.fields import Kind
from engine.model.geometry import STRAIGHT, Edges, Flip
from engine.model.maps import Depth
from engine.rules.entities.intelligences import Mind
from tests.worlds import TILES, place, world

SIDE = 40  # past one chunk
cells = st.builds(OrderedPair, st.integers(-2, SIDE + 1), st.integers(-2, SIDE + 1))
inside = st.builds(OrderedPair, st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
edges = st.integers(0, 255).map(Edges)
places = st.lists(st.sampled_from([place(symbol) for symbol in TILES]), min_size=1, max_size=3)
paints = st.sampled_from([brush.TOOL, fill.TOOL, line.TOOL, rectangle.TOOL, ellipse.TOOL])
inks = st.sampled_from(["pattern", "scatter", "rubber"])
strokes = st.one_of(cells.map(Stroke.at), st.builds(Stroke, cells, cells, cells))
texts = st.text(max_size=20)
keys = st.tuples(st.sampled_from([None, *STRAIGHT, Compass.NORTH_EAST]), st.booleans(), st.integers(1, 25))


def field():
    return world(
        "@" + "." * (SIDE // 2) + " " * (SIDE // 2 - 1), *[".~#v|L" * 4 + " " * (SIDE - 24)] * (SIDE - 1)
    )


def _here(project):
    return project.maps["here"]


def _painted(project, tool, ink, surface, stamp, stroke):
    layer_id = getattr(surface, "layer_id", "")
    ink = {
        "pattern": PatternInk(layer_id, stamp),
        "scatter": ScatterInk(layer_id, stamp, 1),
        "rubber": EraserInk(surface),
    }[ink]
    return project.put(paint(tool, ToolContext(project, surface, ink), _here(project), stroke))


def _paint_tiles(tool, ink, tiles, flips, stroke, number):
    def apply(project):
        layers = _here(project).tiles
        stamp = tile_stamp("tiles", tiles).turned(Flip(flips))
        return _painted(project, tool, ink, TileSurface(layers[number % len(layers)].id), stamp, stroke)

    return apply


def _paint_ground(tool, ink, passability, marks, stroke):
    return lambda p: _painted(p, tool, ink, GroundSurface(), ground_stamp(passability, marks), stroke)


def _add_layer(name, depth):
    return lambda p: p.put(map_edits.put_part(_here(p), map_edits.new_layer(name, SIDE, SIDE, depth)))


def _edit_tiles(tiles, passability, marks, text, value):
    changes = {
        "passability": passability,
        "edges": marks,
        "description": text,
        "properties": {text: value, "a": 1},
    }
    return lambda p: edit(p, Tiles("tiles", tuple(set(tiles))), lambda tile: tile.evolve(**changes))


def _add_npc(cell, mind, text):
    def apply(project):
        script = (If(then=(Say(text=text),)),)
        npc = thing_edits.new_npc(project, _here(project), cell)
        npc = npc.evolve(pages=(npc.pages[0].evolve(control=mind(), script=script),))
        return project.put(map_edits.put_part(_here(project), npc))

    return apply


def _remove_thing(number):
    def apply(project):
        standing = thing_edits.standing_on(project, _here(project))
        return (
            thing_edits.remove(project, _here(project), standing[number % len(standing)])
            if standing
            else project
        )

    return apply


def _delete(kind):
    def apply(project):
        ids = sorted(project.all_of(kind).keys() - {"here"})
        return delete_record(project, kind, ids[0]) if ids else project

    return apply


passabilities = st.none() | st.integers(0, 255)
values = st.one_of(st.booleans(), st.integers(), texts, st.floats(allow_nan=False, allow_infinity=False))
edits = st.one_of(
    st.builds(_paint_tiles, paints, inks, places, st.integers(0, 7), strokes, st.integers(0, 3)),
    st.builds(_paint_ground, paints, inks, passabilities, st.none() | edges, strokes),
    st.builds(_add_layer, texts, st.sampled_from(Depth)),
    st.builds(_edit_tiles, places, passabilities, edges, texts, values),
    st.builds(_add_npc, inside, st.sampled_from(list(Mind.kinds().values())), texts),
    st.builds(_remove_thing, st.integers(0, 9)),
    st.builds(_delete, st.sampled_from([Kind.SWITCH, Kind.EVENT, Kind.CHARACTER, Kind.SPRITE, Kind.MAP])),
    inside.map(lambda cell: lambda p: thing_edits.place_start(p, _here(p), cell)),
    texts.map(lambda name: lambda p: p.put(new_record(Kind.SWITCH, name), map_edits.new_map(name, 3, 2))),
)


@st.composite
def projects(draw):
    project = field()
    for apply in draw(st.lists(edits, min_size=3, max_size=10)):
        project = apply(project)
    return project
