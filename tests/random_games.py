"""Seeded games that are made from the field types alone, so that every command and record takes part."""

import random
from contextlib import suppress
from enum import Enum
from typing import Literal, get_args, get_origin

from PIL import Image

from engine import Compass, Input, OrderedPair
from engine.commands.conditions import VariableIs
from engine.commands.flow import Comment, Unfinished, Wait
from engine.commands.placeholders import Placeholder
from engine.commands.switches import SetVariable
from engine.model.ability_types import AbilityType
from engine.model.actors import Marker
from engine.model.atmosphere import Atmosphere
from engine.model.equipment import EquipmentType
from engine.model.fields import THE_PARTY, Hint, Kind
from engine.model.formulas.fields import Gives
from engine.model.frozen import Record
from engine.model.geometry import STRAIGHT
from engine.model.hud import HudElement
from engine.model.languages import Language, Translation
from engine.model.media import Picture, Sound
from engine.model.project import TABLES, Switch, Variable
from engine.model.quests import STANDINGS, Quest, QuestStage
from engine.model.scripts import CellEvent, Command, Page, SpecialEvent, Trigger
from engine.model.shapes import shapes
from engine.model.statistics import Statistic
from engine.model.tagged import Tagged, plugin_of
from engine.model.tiles import TileChoice
from engine.state.pointer import PointedCell, PointedEntry
from engine.storage.stripping.needs import needs_of
from tests.kingdom import kingdom
from tests.worlds import TILES, drawn_map, npc, place, png

SECRET = "SECRET"  # is in all that only a designer should see
ROWS = ("@.....", "..#...", "....~~", "......")
_WORDS = (
    "Hello there", "Well", "\n", "\n\n", "[red]", "[/]", "[wait 0.1]", "[wait]", "[speed 300]", "[size 150]",
    "[centre]", "[instant]", "[member 2]", "[show gold]", "[close]", "[icon {item}]", "[icon {picture}]",
    "{leader}", "{gold}", "{variable}", "{character}", "{item}", "{quest}", "{map}", "{entity}",
    "{= NUMBER}", "{= TEXT}", '{= key_name("cancel")}',
)  # fmt: skip
_NUMBERS = (
    "2", "-1", "gold", "{variable:count} + 1", "{item} * 2", "party.x", "this.y", "{entity}.x", "{marker}.y",
    "timer", "play_time", "steps % 3", "leader.hp", "{character}.level", "{item}.price", "{map}.width",
    "party.ahead.tile", "party.region", "random(0, 3)", "{switch}", 'held("up")', 'pressed("action")',
    "distance(party, {entity})", "leader.knows({ability})", "{vehicle}", "power(9, 99)", "length(TEXT)",
)  # fmt: skip
_TEXTS = (
    '"ab"', "{variable:word}", "leader.name", "{item}.name", "map.name", "map.id", "{map}.id", "party.facing",
    "{entity}.name", "party.ahead.entity.name", "clock(timer)", "{status}", "party.tag",
)  # fmt: skip
_VARIED = (
    Kind.ITEM,
    Kind.ABILITY,
    Kind.STATUS,
    Kind.ANIMATION,
    Kind.SOUND,
    Kind.VEHICLE,
    Kind.SPRITE,
    Kind.CLASS,
    Kind.STATISTIC,
)
_LEFT_ALONE = (Hint.BEHAVIOURS, Hint.MOVE_RULES, Hint.PROPERTIES, Hint.IN_PLAY, Hint.ANIMATION)
_TURN, _TURNS = Variable(id="turn", name="Turn"), 25
ENDS_PLAY = ("game_over", "to_title", "ending")


def _furnished():
    """With something for each kind of reference to name."""
    markers = [Marker(id=key, name=key, position=(n, 3)) for n, key in enumerate(("spot", "gate", "yard"))]
    there = drawn_map(*ROWS, name="there", markers=markers[2:], actors=(npc((2, 0), name="cat"),))
    project = kingdom(*ROWS, markers=markers[:2], actors=(npc((1, 0)), npc((0, 2), name="dog")))
    stages = (QuestStage(id=key, name=f"{SECRET} stage", text=f"Go {key}") for key in ("start", "on"))
    roles = get_args(shapes(Picture)["role"].base)
    sounds = get_args(shapes(Sound)["role"].base)
    art = {f"assets/{role}.png": png(Image.new("RGB", (32, 32), (n, 9, 9))) for n, role in enumerate(roles)}
    return project.evolve(assets=project.assets.merged(art)).put(
        there,
        Statistic(id="tp", name="TP", role="resource"),
        AbilityType(id="spells", name="Spells"),
        EquipmentType(id="blades", name="Blades"),
        Switch(id="bell", name="Bell"),
        Variable(id="word", name="Word", role="text", start_text="[red]{gold}"),
        Quest(id="errand", name="Errand", stages=tuple(stages)),
        *(SpecialEvent(id=key, name=key) for key in ("first", "second")),
        *(Picture(id=role, name=role, role=role, art_path=f"assets/{role}.png") for role in roles),
        *(Sound(id=role, name=role, role=role, path="assets/ding.wav") for role in sounds),
    )


class GameMaker:
    def __init__(self, seed):
        self.dice, self._base = random.Random(seed), _furnished()
        self._commands = []  # those that have not yet had their turn

    def game(self):
        dice, project = self.dice, self._base
        varied = [self.varied(each, 0.2) for kind in _VARIED for each in project.all_of(kind).values()]
        events = (self._shared_event(key) for key in ("first", "second"))
        hud = [self.varied(HudElement(id=f"hud{n}", name="")) for n in range(3)]
        project = project.put(_TURN, *varied, *events, *hud, *map(self.populated, project.maps.values()))
        tiles = project.tilesets["tiles"]
        lit = tuple(self.varied(tile, only=("light", "tags", "ladder", "bush")) for tile in tiles.tiles)
        names = ("dialogue", "title_menu", "party_menu", "sounds")
        project = project.put(tiles.evolve(tiles=lit)).with_settings(
            party=self.varied(project.settings.party, only=("light", "followers", "items", "gold")),
            **{name: self.varied(getattr(project.settings, name), 0.3) for name in names},
        )
        texts = sorted(needs_of(project).texts)
        lines = (Translation(context=key, source=text, text=f"Le {text}") for key, text in texts)
        return project.put(Language(id="fr", name="Fr", lines=tuple(t for t in lines if dice.random() < 0.7)))

    def populated(self, game_map):
        """With new scripts, and a new look."""
        triggers = (Trigger.MAP_ENTRY, Trigger.PARALLEL, Trigger.ENTER, Trigger.ACTION)
        events = []
        for number, trigger in enumerate(triggers):
            script = (*self.script(0, 3), Wait(seconds=0.2))
            pages, key = (Page(trigger=trigger, script=script),), f"{game_map.id}{number}"
            events.append(CellEvent(id=key, name=key, position=(number % 2, 1), size=(2, 1), pages=pages))
        actors = [each.evolve(pages=self._pages()) for each in game_map.actors]
        actors.append(self._director(f"{game_map.id}-director"))
        game_map = self.varied(game_map, only=("music", "ambience", "keeps_music", "keeps_ambience"))
        return game_map.evolve(events=events, actors=tuple(actors), atmosphere=self.varied(Atmosphere()))

    def _director(self, key):
        """Runs a command from each of its pages in turn, so that one which fails does not end the rest."""
        director, pages = npc((5, 3), name=key, sprite="doll", trigger=Trigger.AUTORUN), []
        for turn in range(_TURNS):
            script = (SetVariable(variable=_TURN.id, number=turn + 1), self.command(1))
            condition = VariableIs(variable=_TURN.id, comparison="exactly", number=turn)
            pages.append(director.pages[0].evolve(condition=condition, script=script))
        return director.evolve(pages=pages)

    def _pages(self):
        page = npc((0, 0), sprite="doll").pages[0]
        return tuple(self.varied(page, 0.4) for _ in range(self.dice.randint(1, 2)))

    def _shared_event(self, key):
        return self.varied(SpecialEvent(id=key, name=key, script=self.script(1, 4)), only=("parameters",))

    def script(self, depth, most):
        return tuple(self.command(depth) for _ in range(self.dice.randint(most // 2, most)))

    def command(self, depth):
        """All kinds come once before any comes again."""
        if not self._commands:
            kinds = sorted(Command.kinds().items())
            self._commands = [each for key, each in kinds if not plugin_of(key)]
            self.dice.shuffle(self._commands)
        kind = self._commands.pop()
        if kind is Comment or (kind.kind in ENDS_PLAY and self.dice.random() < 0.7):
            return Comment(note=f"{SECRET} note")
        if kind is Placeholder:
            return Placeholder(source=f"{SECRET} script")
        return Unfinished(text=f"{SECRET} draft") if kind is Unfinished else self.varied(kind(), depth=depth)

    def varied(self, record, share=0.6, depth=0, only=None):
        """That share of its fields get other values, and so do all references that are yet to be chosen."""
        for name, shape in shapes(type(record)).items():
            is_needed = shape.ref is not None and getattr(record, name) == ""
            is_hidden = shape.hinted(Hint.HIDDEN) and not shape.hinted(Hint.SCRIPT)
            if is_hidden or any(map(shape.hinted, _LEFT_ALONE)) or (only and name not in only):
                continue
            if is_needed or self.dice.random() < share:
                with suppress(ValueError):
                    record = record.evolve(**{name: self._value(shape, depth, getattr(record, name))})
        return record

    def _value(self, shape, depth, old=None):
        dice, base = self.dice, shape.base
        if shape.optional and dice.random() < 0.3:
            return None
        if shape.ref:
            return self._target(shape.ref) or old
        if shape.hinted(Hint.SCRIPT):
            return self.script(depth + 1, 3) if depth < 2 else ()
        if shape.item:
            count = dice.randint(1, 3) if depth < 4 else 0
            return old if shape.key else tuple(self._value(shape.item, depth + 1) for _ in range(count))
        if base is TileChoice:
            return TileChoice(tileset="tiles", place=place(dice.choice(list(TILES))))
        if shape.is_a(Tagged):
            kinds = [each for key, each in sorted(base.kinds().items()) if not plugin_of(key)]
            return self.varied(dice.choice(kinds)(), depth=depth + 1) if depth < 4 else old
        if shape.is_a(Record):
            return self.varied(old or base(), depth=depth + 1)
        if shape.hinted(Hint.FORMULA):
            return dice.randint(-2, 5) if base is not str and dice.random() < 0.5 else self._formula(shape)
        if get_origin(base) is Literal or shape.is_a(Enum):
            return dice.choice(get_args(base) or list(base))
        return self._text(shape) if base is str else self._plain(shape, old)

    def _plain(self, shape, old):
        dice = self.dice
        if shape.base is OrderedPair:
            return OrderedPair(dice.randint(-1, 4), dice.randint(0, 3))
        if shape.base is bool:
            return dice.random() < 0.5
        if shape.base is float:
            return dice.choice((0, 0.01, 0.05, 0.1, 0.25))
        bounds = [getattr(note, name) for note in shape.notes for name in ("ge", "le") if hasattr(note, name)]
        return dice.choice((0, 1, 1, 2, 3, 50, *bounds)) if shape.base is int else old

    def _target(self, ref):
        if ref.or_party and self.dice.random() < 0.4:
            return THE_PARTY
        records = sorted(self._base.all_of(ref.kind).items())
        fitting = [key for key, each in records if not ref.roles or each.role in ref.roles]
        return self.dice.choice(fitting) if fitting else ""

    def _text(self, shape):
        dice = self.dice
        if shape.hinted(Hint.COLOUR):
            return f"#{dice.randrange(1 << 24):06x}"
        if shape.hinted(Hint.STAGE):
            return dice.choice(("start", "on", *STANDINGS))
        if shape.hinted(Hint.DIALOGUE) or shape.hinted(Hint.WORDS):
            return self._filled(" ".join(dice.choices(_WORDS, k=dice.randint(1, 4))))
        return dice.choice(("a", "b"))

    def _formula(self, shape):
        forms = {"number": ("NUMBER",), "text": ("TEXT",), "condition": ("NUMBER > 1", "NUMBER")}
        return self._filled(self.dice.choice(forms.get(shape.note(Gives).type, ("NUMBER", "TEXT"))))

    def _filled(self, text):
        text = text.replace("NUMBER", self.dice.choice(_NUMBERS)).replace("TEXT", self.dice.choice(_TEXTS))
        for kind in (*TABLES, Kind.ENTITY, Kind.MARKER):
            if f"{{{kind}}}" in text:
                target = self.dice.choice(sorted(self._base.all_of(kind)))
                text = text.replace(f"{{{kind}}}", f"{{{kind}:{target}}}")
        return text

    def keys(self, seat=0):
        """Without end: those of someone who presses, points and types at random."""
        dice = self.dice
        while True:
            direction, run = dice.choice((None, None, *STRAIGHT, Compass.NORTH_EAST)), dice.random() < 0.3
            backs_out = dice.random() < 0.25
            for _ in range(dice.randint(1, 14)):
                cell = OrderedPair(dice.randint(-1, 6), dice.randint(-1, 4))
                yield Input(
                    seat,
                    direction,
                    action=not backs_out and dice.random() < 0.4,
                    cancel=backs_out and dice.random() < 0.6,
                    run=run,
                    text=dice.choice(("[red]", "{= 1}", "7", "\b")) if dice.random() < 0.1 else "",
                    entry=PointedEntry(dice.randint(-1, 9)) if dice.random() < 0.05 else None,
                    goal=PointedCell(cell) if dice.random() < 0.04 else None,
                    held=("action",) if dice.random() < 0.1 else (),
                )
