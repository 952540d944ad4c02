"""The steps of a move route."""

from enum import StrEnum

from pydantic import Field

from engine.model.frozen import Record


class Gait(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    FORWARD = "forward"
    TOWARDS_THE_PARTY = "towards_the_party"
    AWAY_FROM_THE_PARTY = "away_from_the_party"
    AT_RANDOM = "at_random"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    PAUSE = "pause"


class RouteStep(Record):
    go: Gait = Field(default=Gait.SOUTH, description="A pause lasts as long as a step.")
    times: int = Field(default=1, ge=1, le=999, description="How often.")
