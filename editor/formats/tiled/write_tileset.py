"""A tileset that was made here, as TSX."""

from collections.abc import Iterator

from editor.formats.numbering import TileIds
from editor.formats.tiled import own_data
from editor.formats.tiled.tile_numbers import numbers_of
from editor.formats.tiled.tileset_elements import TilesetLinks, tileset_element
from editor.formats.tiled.to_xml import encode
from editor.media.assets import encode_pixels, pixels_of, size_of
from engine.model.geometry import OrderedPair
from engine.model.objects import ImagePart
from engine.model.project import Project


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
    tileset, art = ids.tileset, dict[str, bytes | None]()

    def sheet_image(asset: str) -> tuple[str, OrderedPair | None]:
        art[asset] = project.assets.get(asset)
        return asset, ids.image_size

    def image_source(image: ImagePart) -> str:
        name, art[name] = art_file(project, image.art_path, image.origin, image.size)
        return name

    records = own_data.needed_records(project, tileset)
    links = TilesetLinks(numbers_of(project, tileset), sheet_image, image_source, has_own_data=True)
    root = tileset_element(tileset, links, own_data.with_records(tileset, {"id"}, records), version="1.8")
    yield from own_data.record_files(project, records)
    yield from art.items()
    yield f"{tileset.id}.tsx", encode(root)
