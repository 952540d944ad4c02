"""What has been measured, as values, as JSON and as text."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from editor.analysis.balance.odds import Arrival, Estimate
from engine.model.wording import counted
from engine.state.threads import Address

PLAYERS = ("hasty", "ordinary", "thorough")
BalanceVerdict = Literal["measured", "problems", "unknown"]
PointKind = Literal["start", "optional", "battle", "map", "end"]


class Spread(NamedTuple):
    """Over the runs."""

    mean: float
    least: float
    most: float


@dataclass(frozen=True)
class PlayerReading:
    """How one kind of player stands on first coming to a point."""

    runs: int
    level: Spread
    gold: Spread
    minutes: Spread
    health: Spread  # a share of the party's HP
    defeats: float = 0  # in a run: there, or on the way since the last point
    gave_up: int = 0  # runs
    defeat: Estimate | None = None  # at the first try
    arrivals: tuple[Arrival, ...] = field(default=(), compare=False, repr=False)

    def as_json(self) -> dict[str, object]:
        spreads = {name: getattr(self, name)._asdict() for name in ("level", "gold", "minutes", "health")}
        counts = {"runs": self.runs, "defeats": self.defeats, "gave_up": self.gave_up}
        return spreads | counts | {"chance_of_defeat": self.defeat and self.defeat._asdict()}


@dataclass(frozen=True)
class BalancePoint:
    """The start, the first arrival on a map, a battle that a script starts, or the end."""

    kind: PointKind
    title: str
    readings: dict[str, PlayerReading]  # by player, of those who come there
    map_id: str | None = None
    troop: str | None = None
    address: Address | None = None  # of the battle's command
    can_lose: bool = False

    @property
    def name(self) -> str:
        """For beside an icon of its kind."""
        return self.title.removeprefix("Battle: ") if self.troop else self.title

    def as_json(self) -> dict[str, object]:
        names = {"kind": self.kind, "title": self.title, "map": self.map_id, "troop": self.troop}
        players = {name: each.as_json() for name, each in self.readings.items()}
        return names | {"can_lose": self.can_lose, "players": players}


@dataclass
class BalanceReport:
    verdict: BalanceVerdict
    summary: str
    seed: int = 0
    points: list[BalancePoint] = field(default_factory=list)
    totals: dict[str, dict[str, float]] = field(default_factory=dict)  # by player, in an average run
    findings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        words = {"verdict": self.verdict, "summary": self.summary, "findings": self.findings}
        points = [each.as_json() for each in self.points]
        return words | {"notes": self.notes, "seed": self.seed, "players": self.totals, "points": points}

    def total_lines(self) -> list[str]:
        """A sentence for each player."""
        return [
            f"{name.capitalize()}: {total['minutes']:.1f} min, {total['random_battles']:.0f} random battles "
            f"({total['fled']:.0f} fled), {counted(round(total['errands']), 'thing')} on the side, "
            f"{counted(round(total['rests']), 'rest')}, {total['defeats']:.1f} defeats."
            for name, total in self.totals.items()
        ]

    def __str__(self) -> str:
        lines = [self.summary, *(f"! {each}" for each in self.findings), *self.total_lines(), *self.notes]
        if self.points:
            lines += ["", f"{'':12}{'level':>6}{'gold':>9}{'minutes':>9}  chance of defeat"]
        for point in self.points:
            lines.append(point.title)
            for name, each in point.readings.items():
                figures = f"{each.level.mean:6.1f}{each.gold.mean:9,.0f}{each.minutes.mean:9.1f}"
                lines.append(f"  {name:10}{figures}  {each.defeat or ''}".rstrip())
        return "\n".join(lines)
