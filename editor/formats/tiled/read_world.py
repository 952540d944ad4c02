"""Which maps a `.world` file holds, and where."""

import re
from pathlib import Path
from typing import Any

from editor.formats.importing.files import blaming, locate
from editor.formats.report import Report
from editor.formats.tiled.documents import TiledWorld
from engine.model.geometry import OrderedPair


def read_world(file: Path, given: dict[str, Any], report: Report) -> tuple[str, dict[Path, OrderedPair]]:
    """Its name, and each map's corner."""
    with blaming(file):
        world = TiledWorld.model_validate(given)
        if world.kept() or world.unknown():
            report.note(file, "The world's own properties were not carried.")
        members = {locate(file, entry.file): OrderedPair(entry.x, entry.y) for entry in world.maps}
        for pattern in world.patterns:
            try:
                # Qt spells a named group without the P.
                expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern.regexp))
            except re.error as error:
                raise ValueError(f"the pattern “{pattern.regexp}” is not valid: {error}") from None
            if expression.groups != 2:
                raise ValueError(f"the pattern “{pattern.regexp}” must capture two numbers")
            for neighbour in sorted(file.parent.iterdir()):
                if found := expression.search(neighbour.name):
                    x, y = (int(number or 0) for number in found.groups())
                    x, y = x * pattern.multiplier_x, y * pattern.multiplier_y
                    members[neighbour] = OrderedPair(x + pattern.offset_x, y + pattern.offset_y)
        return file.stem[:200] if world.name is None else world.name, members
