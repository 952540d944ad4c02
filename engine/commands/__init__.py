"""Event commands, one class each. Importing a module registers what it declares."""

from engine.commands import (
    conditions,
    dialogue,
    endings,
    entities,
    flow,
    formulas,
    members,
    party,
    scenes,
    scrolling,
    sound,
    stage,
    switches,
    world,
)
