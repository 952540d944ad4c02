"""The words of formulas: what each takes, gives and goes by. Parser, help, menus and prover all read this."""

from enum import StrEnum
from typing import NamedTuple

from engine.model.fields import Kind

# The types of values. A record that is named has its `Kind` as its type, but for those in `TYPE_OF`.
NUMBER, TEXT, PLACE = "number", "text", "place"
VALUE = "value"  # a number or a text
MEMBER, FIGHTER = Kind.CHARACTER, "fighter"
COMBATANT = "combatant"  # one of the battle under way, as a script names them
TYPE_OF = {Kind.ENTITY: PLACE, Kind.MARKER: PLACE}

FIGURES = ("attack", "defence", "magic", "agility", "level", "hp", "mp", "max_hp", "max_mp")
KEYS = ("action", "cancel", "run", "up", "down", "left", "right", "pageup", "pagedown", "any")
NAMED_KEYS = ("action", "cancel", "run", "pageup", "pagedown", "move")
# The sorts of trait that come to one percentage.
READABLE_SHARES = (
    "hit_chance", "evasion", "magic_evasion", "critical", "critical_evasion", "counter", "reflect",
    "substitute", "hp_regeneration", "mp_regeneration",
)  # fmt: skip
READABLE_RATES = (
    "hit_rate", "target_rate", "damage_when_defending", "healing_received", "item_healing", "mp_cost",
    "physical_damage_taken", "magical_damage_taken", "ground_damage", "experience",
)  # fmt: skip
DIRECTIONS = ("north", "east", "south", "west")


class Source(StrEnum):
    """What a word goes by, beside the records that the formula names."""

    NOTHING = "nothing"
    OWN_SWITCH = "own switches"
    GOLD = "gold"
    LINE_UP = "who is in the party"
    FIGURES = "the state of a member"
    NAMES = "names"
    TRAVEL = "the way of travel"
    MAP = "the map"
    POSITION = "positions"
    CELLS = "cells"
    COUNTS = "steps and battles"
    SAVES = "how often the game was saved"
    TIME = "the play time"
    TIMER = "the timer"
    KEYS = "keys"
    CHANCE = "chance"
    BATTLE = "a fighter"


# These change with no script or menu having written anything.
CHANGING = frozenset(
    {Source.POSITION, Source.CELLS, Source.COUNTS, Source.SAVES, Source.TIME, Source.TIMER, Source.KEYS}
)


class Word(NamedTuple):
    name: str
    help: str
    gives: str = NUMBER
    source: Source = Source.NOTHING
    owner: str = ""  # the type of what stands before its dot
    takes: tuple[str, ...] = ()
    example: str = ""  # of what goes in its brackets
    among: tuple[str, ...] = ()  # it takes one of these texts, written out

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def written(self) -> str:
        """As a menu inserts it."""
        return f"{self.name}({self.example})" if self.takes else self.name


def _function(name: str, example: str, help_text: str, *takes: str, gives: str = NUMBER) -> Word:
    numbers = (NUMBER,) * (example.count(",") + 1)
    return Word(name, help_text, gives, takes=takes or numbers, example=example)


FUNCTIONS = (
    _function("if", "1 < 2, 10, 20", "The second if the first holds, else the third", NUMBER, VALUE, VALUE,
              gives=VALUE),
    _function("min", "1, 2", "The smaller of two"),
    _function("max", "1, 2", "The larger of two"),
    _function("abs", "-1", "Without its sign"),
    _function("round", "2.5", "Rounded to the nearest, and a half up"),
    _function("floor", "2.5", "Rounded down"),
    _function("ceil", "2.5", "Rounded up"),
    _function("trunc", "-2.5", "Rounded towards 0"),
    _function("remainder", "-7, 3", "The remainder with the first one's sign; % gives it the second's"),
    _function("sqrt", "9", "The square root"),
    _function("power", "2, 8", "The first to the power of the second"),
    _function("sin", "30", "The sine of so many degrees"),
    _function("cos", "60", "The cosine of so many degrees"),
    _function("clock", "90", "Seconds as a text such as 1:30", gives=TEXT),
    _function("digits", "7, 3", "A number as a text such as 007", gives=TEXT),
    _function("length", '"abc"', "How many letters a text has", TEXT),
    _function("upper", '"abc"', "A text in capitals", TEXT, gives=TEXT),
    _function("lower", '"ABC"', "A text in small letters", TEXT, gives=TEXT),
    _function("contains", '"abc", "b"', "Whether the first text has the second in it", TEXT, TEXT),
)  # fmt: skip

_S = Source
OF_THE_GAME = (
    Word("gold", "The party's gold", source=_S.GOLD),
    Word("party_size", "How many members the party has", source=_S.LINE_UP),
    Word("travel_power", "The party's travel power", source=_S.TRAVEL),
    Word("steps", "The steps that the party has taken", source=_S.COUNTS),
    Word("battles", "The battles that it has fought", source=_S.COUNTS),
    Word("victories", "The battles that it has won", source=_S.COUNTS),
    Word("escapes", "The battles that it has fled from", source=_S.COUNTS),
    Word("saves", "How often the player has saved this game", source=_S.SAVES),
    Word("play_time", "The seconds since the game began", source=_S.TIME),
    Word("timer", "The seconds left on the timer, or 0", source=_S.TIMER),
    Word("timer_running", "Whether the timer is counting down", source=_S.TIMER),
    Word("timer_ran_out", "Whether the timer has reached 0", source=_S.TIMER),
    Word("random", "A whole number from one to the other", NUMBER, _S.CHANCE, "", (NUMBER,) * 2, "1, 6"),
    Word("held", "Whether a key is down", NUMBER, _S.KEYS, "", (TEXT,), '"action"', KEYS),
    Word("pressed", "Whether a key has just gone down", NUMBER, _S.KEYS, "", (TEXT,), '"action"', KEYS),
    Word("key_name", "What the player presses for it", TEXT, _S.KEYS, "", (TEXT,), '"action"', NAMED_KEYS),
    Word("own_switch", "An own switch", NUMBER, _S.OWN_SWITCH, "", (TEXT,), '"A"', tuple("ABCD")),
    Word("distance", "The steps between two places", NUMBER, _S.POSITION, "", (PLACE,) * 2, "party, this"),
    Word("party", "The party, on its cell", PLACE, _S.POSITION),
    Word("this", "This entity, or this event's cell", PLACE, _S.POSITION),
    Word("cell", "A cell of the party's map", PLACE, _S.CELLS, "", (NUMBER,) * 2, "0, 0"),
    Word("map", "The map that the party is on", Kind.MAP, _S.MAP),
    Word("leader", "The first member", MEMBER, _S.LINE_UP),
    Word("member", "The member in that place, from 1", MEMBER, _S.LINE_UP, "", (NUMBER,), "2"),
    Word("enemy", "The troop's enemy with that number", COMBATANT, _S.FIGURES, "", (NUMBER,), "1"),
    Word("last_user", "Whoever has just acted in battle", COMBATANT, _S.FIGURES),
    Word("last_target", "Whom that was aimed at", COMBATANT, _S.FIGURES),
    Word("a", "Whoever acts", FIGHTER, _S.BATTLE),
    Word("b", "The target", FIGHTER, _S.BATTLE),
)  # fmt: skip

_FIGURE_HELP = {"hp": "HP", "mp": "MP", "max_hp": "Maximum HP", "max_mp": "Maximum MP"}
_OF_THINGS = (
    Word("x", "Its column", NUMBER, _S.POSITION, PLACE),
    Word("y", "Its row", NUMBER, _S.POSITION, PLACE),
    Word("screen_x", "Its middle, in pixels from the screen's left", NUMBER, _S.POSITION, PLACE),
    Word("screen_y", "Its feet, in pixels from the screen's top", NUMBER, _S.POSITION, PLACE),
    Word("facing", "Where it faces: north, east, south or west", TEXT, _S.POSITION, PLACE),
    Word("is_moving", "Whether it is in the middle of a step", NUMBER, _S.POSITION, PLACE),
    Word("is_here", "Whether it is on the party's map", NUMBER, _S.POSITION, PLACE),
    Word("ahead", "The cell in front of it", PLACE, _S.POSITION, PLACE),
    Word("entity", "The entity on its cell", PLACE, _S.POSITION, PLACE),
    Word("name", "Its name", TEXT, _S.NAMES, PLACE),
    Word("region", "The region of its cell, or 0", NUMBER, _S.CELLS, PLACE),
    Word("passability", "The passability of its cell", NUMBER, _S.CELLS, PLACE),
    Word("tag", "The first tag of its cell's tiles", TEXT, _S.CELLS, PLACE),
    Word("has_tag", "Whether its cell's tiles have a tag", NUMBER, _S.CELLS, PLACE, (TEXT,), '"water"'),
    Word("terrain_tag", "The terrain tag of its cell's top tile that has one", NUMBER, _S.CELLS, PLACE),
    Word("tile", "A number for its cell's top tile, or 0", NUMBER, _S.CELLS, PLACE),
    Word("tile_on", "The same for a layer, from 1 at the bottom", NUMBER, _S.CELLS, PLACE, (NUMBER,), "1"),
    *(Word(name, _FIGURE_HELP.get(name, name.capitalize()), NUMBER, _S.FIGURES, MEMBER) for name in FIGURES),
    *(Word(name, _FIGURE_HELP.get(name, name.capitalize()), NUMBER, _S.BATTLE, FIGHTER) for name in FIGURES),
    Word("is_enemy", "Whether they are of the enemies' side", NUMBER, _S.BATTLE, FIGHTER),
    *(Word(key, _FIGURE_HELP.get(key, key.capitalize()), NUMBER, _S.FIGURES, COMBATANT) for key in FIGURES),
    Word("suffers", "Whether they have a status effect", NUMBER, _S.FIGURES, COMBATANT, (Kind.STATUS,)),
    Word("statistic", "One that you have added", NUMBER, _S.FIGURES, COMBATANT, (Kind.STATISTIC,)),
    Word("is_enemy", "Whether they are an enemy", NUMBER, _S.FIGURES, COMBATANT),
    Word("number", "An enemy's in its troop, or a member's Number", NUMBER, _S.FIGURES, COMBATANT),
    Word("name", "Their name", TEXT, _S.NAMES, COMBATANT),
    *(Word("was_just_used", "Whether it was the last to be used in battle", NUMBER, _S.FIGURES, kind)
      for kind in (Kind.ITEM, Kind.ABILITY)),
    Word("turn", "Which of their turns this is, from 1", NUMBER, _S.BATTLE, FIGHTER),
    Word("suffers", "Whether they have a status effect", NUMBER, _S.BATTLE, FIGHTER, (Kind.STATUS,)),
    Word("statistic", "One that you have added", NUMBER, _S.BATTLE, FIGHTER, (Kind.STATISTIC,)),
    Word("trait", "What their traits of a sort come to, in percent", NUMBER, _S.BATTLE, FIGHTER, (TEXT,),
         '"evasion"', (*READABLE_SHARES, *READABLE_RATES)),
    Word("status_rate", "Their rate for it, in percent", NUMBER, _S.BATTLE, FIGHTER, (Kind.STATUS,)),
    Word("statistic", "One that you have added", NUMBER, _S.FIGURES, MEMBER, (Kind.STATISTIC,)),
    Word("is_a", "Whether they are of a class", NUMBER, _S.FIGURES, MEMBER, (Kind.CLASS,)),
    Word("experience", "Experience", NUMBER, _S.FIGURES, MEMBER),
    Word("number", "Their Number, by which commands can name them", NUMBER, _S.NOTHING, MEMBER),
    Word("in_party", "Whether they are in the party", NUMBER, _S.NOTHING, MEMBER),
    Word("knows", "Whether they know an ability", NUMBER, _S.FIGURES, MEMBER, (Kind.ABILITY,)),
    Word("suffers", "Whether they have a status effect", NUMBER, _S.FIGURES, MEMBER, (Kind.STATUS,)),
    Word("wears", "Whether they wear an item", NUMBER, _S.FIGURES, MEMBER, (Kind.ITEM,)),
    Word("name", "Their name", TEXT, _S.NAMES, MEMBER),
    Word("count", "How many the party has, in its bag or worn", NUMBER, _S.NOTHING, Kind.ITEM),
    Word("in_bag", "How many are in the bag", NUMBER, _S.FIGURES, Kind.ITEM),
    Word("price", "Its price", NUMBER, _S.NOTHING, Kind.ITEM),
    Word("is_ridden", "Whether the party rides it", NUMBER, _S.TRAVEL, Kind.VEHICLE),
    Word("stage", "The number of its stage from 1, or 0 unless under way", NUMBER, _S.NOTHING, Kind.QUEST),
    Word("has_started", "Whether it is under way, done or failed", NUMBER, _S.NOTHING, Kind.QUEST),
    Word("is_under_way", "Whether it is under way", NUMBER, _S.NOTHING, Kind.QUEST),
    Word("is_done", "Whether it is done", NUMBER, _S.NOTHING, Kind.QUEST),
    Word("has_failed", "Whether it has failed", NUMBER, _S.NOTHING, Kind.QUEST),
    Word("id", "A text that stands for it, by which a transfer can return", TEXT, _S.NOTHING, Kind.MAP),
    Word("width", "Its width in cells", NUMBER, _S.NOTHING, Kind.MAP),
    Word("height", "Its height in cells", NUMBER, _S.NOTHING, Kind.MAP),
    *(Word("name", "Its name", TEXT, _S.NOTHING, kind)
      for kind in (Kind.ITEM, Kind.MAP, Kind.VEHICLE, Kind.ABILITY, Kind.STATUS, Kind.QUEST)),
)  # fmt: skip

WORDS = {word.key: word for word in (*FUNCTIONS, *OF_THE_GAME, *_OF_THINGS)}
# What a thing stands for where a number is wanted, so that “{Potion} > 2” counts potions.
AS_A_NUMBER = {Kind.ITEM: "count", MEMBER: "in_party", Kind.VEHICLE: "is_ridden", Kind.QUEST: "stage"}


def words_of(owner: str) -> list[Word]:
    """Those that can follow the dot after a value of that type, or with "" stand alone."""
    return [word for word in WORDS.values() if word.owner == owner]
