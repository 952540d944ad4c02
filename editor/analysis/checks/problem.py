"""One thing that is wrong, and where."""

import zlib
from typing import Literal, NamedTuple

from editor.analysis.finding.hits import Trail, spots_in
from editor.analysis.finding.places import Place, place_in
from engine.model.ids import Named
from engine.model.prefabs import Prefab
from engine.state.threads import Address

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    code: str
    severity: Severity
    cause: str
    place: Place
    about: str = ""  # tells a warning from others of its code, by ids alone; a dismissal keeps it
    trail: Trail = ()

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def message(self) -> str:
        return f"{self.place.words}: {self.cause}"

    @property
    def address(self) -> Address | None:
        """Of the command that it is about, if any."""
        return next((address for _, address in spots_in(self.trail)), None)

    @property
    def page(self) -> int | None:
        return next((page for page, _ in spots_in(self.trail)), None)

    def as_json(self) -> dict[str, object]:
        x, y = self.place.cell or (None, None)
        fields = {"code": self.code, "severity": self.severity, "message": self.message}
        return {**fields, "map": self.place.map_id, "x": x, "y": y}

    def __str__(self) -> str:
        cell = f" (at {self.place.cell.x}, {self.place.cell.y})" if self.place.cell else ""
        return f"{self.severity}: {self.message}{cell} [{self.code}]"


def error(code: str, trail: Trail, cause: str) -> Problem:
    """Its place is the trail's end. It cannot be dismissed, and stops an export."""
    return Problem(code, "error", cause, place_in(trail), trail=trail)


def warning(code: str, trail: Trail, cause: str, *details: str) -> Problem:
    """It is about the trail's last named record, on whatever map. `details` tell several there apart."""
    ids = [record.id for record in trail if isinstance(record, Named)]
    holders = ids if isinstance(trail[0], Prefab) else ids[-1:]
    return Problem(code, "warning", cause, place_in(trail), "/".join((*holders, *details)), trail)


def fingerprint(text: str) -> str:
    """A detail for what has no id."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def quoted(text: str) -> str:
    """Enough of it to be recognised."""
    text = " ".join(text.split())
    return f"“{text[:39].rstrip()}…”" if len(text) > 40 else f"“{text}”"
