"""The Tilewright engine. Public are the names in `__all__`, with the members that docs/plugins.md lists."""

import engine.import_path  # noqa: F401, first of all
from engine import board_game  # noqa: F401, registers its mode of play
from engine.commands.base import EventCommand, EventCondition
from engine.commands.context import CommandError, ScriptContext
from engine.model.actors import Intelligence
from engine.model.characters import Character
from engine.model.custom_properties import effective_properties
from engine.model.fields import Dialogue, ItemRef, MarkerRef, SwitchRef, VariableRef
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Script
from engine.model.tagged import register
from engine.model.tiles import MapTile
from engine.rules.entities.dispatch import Phase, register_behaviour
from engine.rules.entities.intelligences import Intent, Mind
from engine.rules.entities.movement import Move, MoveRules, Refusal, RunningMap, register_move_rules
from engine.rules.entities.population import new_game
from engine.rules.loop import move, step
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction
from engine.storage.errors import FileError
from engine.storage.loading import load

__all__ = [
    "Character",
    "CommandError",
    "Compass",
    "Dialogue",
    "EventCommand",
    "EventCondition",
    "FileError",
    "GameState",
    "Input",
    "Intelligence",
    "Intent",
    "ItemRef",
    "Map",
    "MapEntity",
    "MapTile",
    "MarkerRef",
    "Mind",
    "Move",
    "MoveRules",
    "OrderedPair",
    "Party",
    "Phase",
    "Project",
    "Refusal",
    "RunningMap",
    "Script",
    "ScriptContext",
    "SwitchRef",
    "Transaction",
    "VariableRef",
    "effective_properties",
    "load",
    "move",
    "new_game",
    "register",
    "register_behaviour",
    "register_move_rules",
    "step",
]
