"""What is remembered while scripts keep a player from moving. `engine.rules.watchdog` fills it in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ChecksumHistory:
    """Checksums of what has happened, and for how long nothing else has."""

    seen: tuple[int, ...] = ()
    stale_ticks: int = 0
    excused_until: int = 0  # the end of a wait that was new when it began


@dataclass(frozen=True)
class Hold:
    """It lasts from script to script, until the player's keys reach the party again."""

    since: int
    until: int = 0  # it cannot end before this tick
    scripts: tuple[str, ...] = ()  # the run keys of those that have held the player
    variables: tuple[str, ...] = ()  # those that anything has read meanwhile
    commands: ChecksumHistory = ChecksumHistory()
    situations: ChecksumHistory = ChecksumHistory()
    answers: tuple[int, ...] = ()  # checksums of a question, the facts and the player's answer
    repeated_answers: int = 0  # in a row, to questions of which every answer has been tried
