"""What it takes to edit one of Tiled's files as text, be it XML or JSON."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar
from xml.etree.ElementTree import Element

from editor.formats.tiled.patching.cell_text import CellFormat, CellPiece
from editor.formats.tiled.patching.text_encoding import TextEncoding

Node = TypeVar("Node")
Keys = Mapping[Element, Hashable]  # of layers, objects and tilesets, which are known wherever they move
_PLACES = ("x", "y", "offsetx", "offsety")


class FileText(ABC, Generic[Node]):
    def __init__(self, content: bytes) -> None:
        """`content` is known to be readable."""
        self._encoding = TextEncoding.of(content)
        self.nodes: dict[
            Hashable, Node
        ] = {}  # by key. The caller lists the file's, and `apply` adds new ones

    def content(self) -> bytes:
        return self._encoding.encode(self._text())

    @property
    @abstractmethod
    def root(self) -> Node: ...

    @abstractmethod
    def _text(self) -> str: ...

    @abstractmethod
    def layers(self) -> list[Node]:
        """In the file's order, a group just before its members."""

    @abstractmethod
    def objects(self) -> list[Node]:
        """Those of the object layers, in the file's order."""

    @abstractmethod
    def tilesets(self) -> list[Node]:
        """Those that a map lists."""

    @abstractmethod
    def apply(self, old: Element, new: Element, keys: Keys) -> None:
        """Changes in the file what differs between these two, and nothing else."""

    @abstractmethod
    def remove(self, nodes: Sequence[Node]) -> None:
        """Takes out objects, and the layers that this leaves with nothing in them."""

    @abstractmethod
    def put_data(self, layer: Node, piece: CellPiece, style: CellFormat) -> None:
        """Writes the cells of a finite map's layer. `style` is for one that has none yet."""

    @abstractmethod
    def put_chunks(self, layer: Node, pieces: Sequence[CellPiece], style: CellFormat) -> None:
        """Writes all the chunks of an infinite map's layer."""


def changed_values(
    old: Mapping[str, Any], new: Mapping[str, Any], stated: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    """Each value that differs, with None for one that is gone. `stated` has the file's own `x` and so on.

    A place moves by as much as it differs, so that what reading has rounded away stays.
    """
    for name in {**new, **old}:
        was, now = old.get(name), new.get(name)
        if was == now and isinstance(was, bool) == isinstance(now, bool):
            continue
        if name in _PLACES and stated.get(name) is not None:
            moved = round(float(stated[name]) + float(now or 0) - float(was or 0), 6)
            now = None if now is None and not moved else moved
        yield name, now


def places_in(node: Any) -> dict[str, Any]:
    """For `changed_values`."""
    return {name: node.get(name) for name in _PLACES}
