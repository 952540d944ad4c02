"""What a seat should hear."""

from typing import NamedTuple

from engine.model.media import Sound
from engine.model.project import Project
from engine.state.game import GameState
from engine.state.rides import ridden
from engine.state.stage import Cue


class Soundtrack(NamedTuple):
    music: Sound | None
    cues: tuple[Cue, ...]  # the latest few, oldest first


def soundtrack(project: Project, state: GameState, seat: int = 0) -> Soundtrack:
    return Soundtrack(project.sounds.get(_music(project, state, seat) or ""), state.seats[seat].stage.cues)


def _music(project: Project, state: GameState, number: int) -> str | None:
    seat, party = state.seats[number], state.party(number)
    if seat.first_menu == "title":
        return project.settings.title_music
    if seat.battle:
        troop = project.troops.get(seat.battle.troop)
        return None if seat.battle.settled else (troop and troop.music) or project.settings.battle_music
    if seat.stage.music is not None:
        return seat.stage.music
    vehicle = ridden(project, party)
    return (vehicle.music if vehicle else None) or project.maps[party.map_id].music
