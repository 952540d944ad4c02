"""A tileset as TSX."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from editor.formats.numbering import TileIds
from editor.formats.tiled import own_data
from editor.formats.tiled.to_xml import add_properties, element, encode
from editor.media.assets import encode_pixels, pixels_of, size_of
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.tiles import TerrainSet


def art_file(project: Project, path: str, origin: OrderedPair, size: OrderedPair) -> tuple[str, bytes | None]:
    """Part of an image gets a file of its own, since Tiled before 1.9 takes only whole ones."""
    content = project.assets.get(path)
    whole_size = size_of(content)
    if content is None or whole_size is None or (origin, size) == ((0, 0), whole_size):
        return path, content
    part = pixels_of(content)[max(0, origin.y) : origin.y + size.y, max(0, origin.x) : origin.x + size.x]
    name = f"{path.rpartition('.')[0]}-{origin.x}-{origin.y}-{size.x}x{size.y}.png"
    return name, encode_pixels(part) if part.size else None


def tileset_files(project: Project, ids: TileIds) -> Iterator[tuple[str, bytes | None]]:
    """The TSX and its art. Art that is missing has no content."""
    tileset, sheet = ids.tileset, ids.tileset.sheet
    sizes = [part.art_resolution or OrderedPair(1, 1) for part in ([sheet] if sheet else tileset.tiles)]
    width, height = (max((size[axis] for size in sizes), default=1) for axis in (0, 1))
    root = element(
        None,
        "tileset",
        version="1.8",
        name=tileset.name,
        tilewidth=width,
        tileheight=height,
        spacing=sheet and sheet.spacing,
        margin=sheet and sheet.margin,
        tilecount=ids.count,
        columns=ids.columns,
        tilerendersize="grid" if tileset.fit_to_cell else None,
    )
    if any(tileset.offset):
        element(root, "tileoffset", x=tileset.offset.x, y=tileset.offset.y)
    records = own_data.needed_records(project, tileset)
    add_properties(root, {**tileset.properties, **own_data.with_records(tileset, {"id"}, records)})
    yield from own_data.record_files(project, records)
    if sheet:
        size = ids.image_size or sheet.origin_of(OrderedPair(ids.columns, ids.rows))
        element(root, "image", source=sheet.art_path, width=size.x, height=size.y)
        yield sheet.art_path, project.assets.get(sheet.art_path)
    for tile in tileset.tiles:
        if (number := ids.of(tile.place)) is None:
            continue
        weight = None if tile.weight == 1 else tile.weight
        entry = element(root, "tile", id=number, type=next(iter(tile.tags), None), probability=weight)
        add_properties(entry, own_data.tile_properties(tile))
        if sheet is None and tile.art_path and tile.art_resolution:
            name, content = art_file(project, tile.art_path, tile.art_origin, tile.art_resolution)
            element(entry, "image", source=name, width=tile.art_resolution.x, height=tile.art_resolution.y)
            yield name, content
        if frames := [frame for frame in tile.animation if ids.of(frame.place) is not None]:
            animation = element(entry, "animation")
            for frame in frames:
                element(animation, "frame", tileid=ids.of(frame.place), duration=frame.milliseconds)
    if tileset.terrains:
        holder = element(root, "wangsets")
        for terrain in tileset.terrains:
            _add_wang_set(holder, terrain, ids)
    yield f"{tileset.id}.tsx", encode(root)


def _add_wang_set(parent: Element, terrain: TerrainSet, ids: TileIds) -> None:
    wang = element(parent, "wangset", name=terrain.name, type=terrain.matches, tile=-1)
    add_properties(wang, own_data.terrain_properties(terrain, ids.of))
    for kind in terrain.kinds:
        made = element(wang, "wangcolor", name=kind.name, color=kind.colour, tile=-1, probability=kind.weight)
        add_properties(made, kind.properties)
    for tile in terrain.tiles:
        if ids.of(tile.place) is not None:
            element(wang, "wangtile", tileid=ids.of(tile.place), wangid=",".join(map(str, tile.around)))
