"""Event commands, one class each. Importing a module registers what it declares."""

from engine.commands import (
    autosave,
    conditions,
    dialogue,
    endings,
    entities,
    flow,
    formulas,
    members,
    party,
    placing,
    quests,
    scenes,
    scrolling,
    sound,
    stage,
    switches,
    walkers,
    world,
)
