"""What holds for a whole game: its title, screen, start, party and rules."""

from typing import Annotated

from pydantic import Field

from engine.model import fields
from engine.model.actors import PartySetup, Start
from engine.model.battle_look import BattleLook
from engine.model.battle_rules import BattleRules
from engine.model.board_game import BOARD_GAME, BoardGame
from engine.model.dialogue_style import DialogueSettings
from engine.model.equipment import EquipmentSlots
from engine.model.event_rules import USUAL_EVENT_RULES, EventRules
from engine.model.fields import Hint, Kind, Ref
from engine.model.formulas.fields import Formula
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.ids import Id, Name
from engine.model.limits import MAX_NUMBER, SOLID
from engine.model.mapping import MappingRows
from engine.model.media import SystemSounds, WindowSkin
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.reframings import KnownReframings
from engine.model.terms import Terms
from engine.model.troops import BattleOrder

_MOST_SCREEN_CELLS = 120


class PassabilityLevel(Record):
    value: int = Field(
        ge=0, le=SOLID, title="Number", description="The travel power it takes. 255 stops all."
    )
    name: Name = Field(description="What the editor calls this level.")
    colour: fields.Colour = Field(description="Its colour in Passability mode.")
    sprite: fields.SpriteRef | None = Field(
        default=None, description="How the party looks on such a cell, such as a boat."
    )


DEFAULT_LEVELS = (
    PassabilityLevel(value=0, name="Walk", colour="#f2f2e6"),
    PassabilityLevel(value=1, name="Boat", colour="#56b4e9"),
    PassabilityLevel(value=2, name="Ship", colour="#3355dd"),
    PassabilityLevel(value=3, name="Airship", colour="#f0c020"),
    PassabilityLevel(value=SOLID, name="Solid", colour="#d5301e"),
)


class Settings(Record):
    """What `project.json` holds."""

    id: Annotated[Id | None, Hint.HIDDEN] = None  # names the folder of its saved games
    name: fields.Words = Field(title="Title", description="The game's title.")
    screen_cells: Annotated[
        OrderedPair, fields.BothWithin(5, _MOST_SCREEN_CELLS), fields.only_if("screen_pixels", None)
    ] = Field(
        default=OrderedPair(20, 15),
        title="Screen, in cells",
        description="How many cells the player sees at once.",
    )
    screen_pixels: Annotated[
        Annotated[OrderedPair, fields.BothWithin(80, 3840)] | None,
        fields.NoneMeans("By its cells"),
        fields.StartsAs(OrderedPair(1280, 720)),
    ] = Field(
        default=None,
        title="Screen, in pixels",
        description="For a size that is no whole number of cells. It shows 120 cells each way at most.",
    )
    font: Annotated[str, Ref(Kind.FONT, none_means="The built-in pixel font")] | None = Field(
        default=None, description="For all text in the game."
    )
    language_name: Name = Field(
        default="English", title="Written in", description="What the language menu calls the original text."
    )
    title_picture: fields.BackgroundRef | None = Field(default=None, description="Shows behind the title.")
    shows_title: Annotated[bool, fields.unless("title_picture", None)] = Field(
        default=True, title="Write the title", description="Turn it off if the picture has the title in it."
    )
    game_over_picture: fields.BackgroundRef | None = Field(
        default=None, description="Shows in place of the words “Game over”."
    )
    icon: Annotated[str, Ref(Kind.PICTURE, none_means="The leader's sprite")] | None = Field(
        default=None, description="Of the game's window, its program and its page."
    )
    title_music: fields.MusicRef | None = Field(default=None, description="Plays on the title screen.")
    battle_music: fields.MusicRef | None = Field(
        default=None, description="Plays unless a troop has its own."
    )
    save_anywhere: bool = Field(
        default=True, description="The party menu offers Save. Otherwise only the Save command does."
    )
    autosave: Annotated[bool, fields.only_if("save_anywhere", True)] = Field(
        default=True,
        description="The game saves itself, apart from the player's slots: on another map, after a battle, "
        "when a quest moves on, and every five minutes.",
    )
    absent_members_change: bool = Field(
        default=False,
        description="A command that names someone also heals, teaches or equips them while they are away.",
    )
    levels_heal: Annotated[bool, Hint.RARE] = Field(
        default=True, description="The HP and MP that a new level adds can be used at once."
    )
    keeps_what_was_earned: Annotated[bool, Hint.RARE] = Field(
        default=False,
        description="Experience counts on past the highest level, and who loses a level keeps its abilities.",
    )
    most_gold: Annotated[fields.Count, Hint.RARE] = Field(
        default=MAX_NUMBER, description="What the party can carry."
    )
    party_may_be_empty: Annotated[bool, Hint.RARE] = Field(
        default=False, description="The game goes on when the last member has left. Otherwise it is over."
    )
    walkers_keep_clear: bool = Field(
        default=False,
        description="Entities that roam also keep off followers, and off entities that are not solid.",
    )
    event_rules: Annotated[EventRules, Hint.FOLDED] = Field(
        default=USUAL_EVENT_RULES, description="When events fire, and how long scripts and routes last."
    )
    walls_hold: Annotated[bool, Hint.RARE] = Field(
        default=False, description="Whoever is placed on a wall or on water cannot walk off it."
    )
    attack_formula: Formula = Field(
        default="a.attack * 2 - b.defence", description="The damage of a plain attack by a on b."
    )
    battle_order: BattleOrder = Field(
        default="at_once",
        description="At once: each acts on being given an order. All orders first: then the round is fought. "
        "Gauges: each acts when their gauge has filled, so the quick act more often.",
    )
    gauges_wait: Annotated[bool, fields.only_if("battle_order", "gauges")] = Field(
        default=True, description="Otherwise they go on filling, and enemies act, while the player chooses."
    )
    battle_rules: Annotated[BattleRules, Hint.FOLDED] = Field(
        default=BattleRules.model_construct(), description="Who fights, surprises, and fleeing."
    )
    slots: EquipmentSlots = Field(
        default=(), description="With none: a weapon, a shield, a helmet, armour and an accessory."
    )
    move_rules: Annotated[str, Hint.MOVE_RULES] = Field(
        default="walking", description="How everyone moves on the maps. Plug-ins can add other ways."
    )
    board: Annotated[BoardGame, fields.only_if("move_rules", BOARD_GAME)] = Field(
        default=BoardGame(), title="Board game", description="The dice and the pieces."
    )
    skin: WindowSkin = Field(default=WindowSkin(), title="Window skin", description="How windows look.")
    sounds: Annotated[SystemSounds, Hint.HIDDEN] = SystemSounds()
    dialogue: Annotated[DialogueSettings, Hint.HIDDEN] = DialogueSettings.model_construct()
    battle_look: Annotated[BattleLook, Hint.HIDDEN] = BattleLook.model_construct()
    title_menu: Annotated[TitleMenu, Hint.HIDDEN] = TitleMenu.model_construct()
    party_menu: Annotated[PartyMenu, Hint.HIDDEN] = PartyMenu.model_construct()
    terms: Annotated[Terms, Hint.HIDDEN] = Terms()
    start: Annotated[Start | None, Hint.HIDDEN] = None
    party: Annotated[PartySetup, Hint.HIDDEN] = PartySetup()
    levels: Annotated[tuple[PassabilityLevel, ...], Hint.HIDDEN] = DEFAULT_LEVELS
    mapping: MappingRows = ()
    known_reframings: KnownReframings = FrozenMap()

    def screen_size(self, cell_size: OrderedPair) -> OrderedPair:
        """In the pixels of a map with cells of that size."""
        (width, height), pixels = cell_size, self.screen_pixels
        if pixels is None:
            return OrderedPair(self.screen_cells.x * width, self.screen_cells.y * height)
        return OrderedPair(
            min(pixels.x, _MOST_SCREEN_CELLS * width), min(pixels.y, _MOST_SCREEN_CELLS * height)
        )

    def level(self, passability: int) -> PassabilityLevel | None:
        """None for a number that has no name."""
        return next((level for level in self.levels if level.value == passability), None)

    def level_name(self, passability: int) -> str:
        """Such as “Boat (1)”, or the bare number."""
        level = self.level(passability)
        return f"{level.name} ({passability})" if level else str(passability)
