"""The three players, and how their habits differ."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerStyle:
    name: str

    # Finding the way
    runs: bool
    straying: float  # further steps for each one of the shortest way
    detour: int  # the most steps that it goes for a chest
    doors: int  # how many in a row it goes through for one
    takes_quests: bool
    talks_to_all: bool

    # Fighting
    flees_below: float  # from random battles, with less than this share of the party's HP
    flees_anyway: int  # percent of random battles
    practice: int  # random battles that it looks for in each new area

    # Keeping fit. The shares are of a member's HP, or for an inn of the party's HP or MP
    heals_below: float
    heals_for_a_boss_below: float
    rests_below: float
    turns_back_below: float
    gear_share: float  # of its gold
    potions: int
    remedies: int  # of each item that cures or revives
    sells: bool

    # After a defeat
    blind_retries: int  # before it turns back to rest and shop
    trains_from: int  # the defeat, at one place, from which it gains levels
    trains_levels: int
    saves_every: int  # seconds

    # Time
    words_a_minute: int
    line_seconds: float  # for a line of a battle
    choice_seconds: float  # for an order, an answer or a purchase


HASTY = PlayerStyle(
    name="hasty",
    runs=True,
    straying=0.1,
    detour=5,
    doors=0,
    takes_quests=False,
    talks_to_all=False,
    flees_below=0.5,
    flees_anyway=50,
    practice=0,
    heals_below=0.35,
    heals_for_a_boss_below=0.5,
    rests_below=0.5,
    turns_back_below=0,
    gear_share=0.5,
    potions=2,
    remedies=0,
    sells=False,
    blind_retries=1,
    trains_from=3,
    trains_levels=1,
    saves_every=600,
    words_a_minute=600,
    line_seconds=0.2,
    choice_seconds=0.8,
)
ORDINARY = PlayerStyle(
    name="ordinary",
    runs=True,
    straying=0.5,
    detour=25,
    doors=1,
    takes_quests=False,
    talks_to_all=False,
    flees_below=0.35,
    flees_anyway=0,
    practice=0,
    heals_below=0.5,
    heals_for_a_boss_below=0.75,
    rests_below=0.75,
    turns_back_below=0.3,
    gear_share=0.8,
    potions=4,
    remedies=1,
    sells=True,
    blind_retries=0,
    trains_from=2,
    trains_levels=1,
    saves_every=300,
    words_a_minute=220,
    line_seconds=0.5,
    choice_seconds=1.5,
)
THOROUGH = PlayerStyle(
    name="thorough",
    runs=False,
    straying=0.8,
    detour=150,
    doors=3,
    takes_quests=True,
    talks_to_all=True,
    flees_below=0.25,
    flees_anyway=0,
    practice=3,
    heals_below=0.65,
    heals_for_a_boss_below=0.9,
    rests_below=0.9,
    turns_back_below=0.45,
    gear_share=1,
    potions=8,
    remedies=2,
    sells=True,
    blind_retries=0,
    trains_from=1,
    trains_levels=2,
    saves_every=60,
    words_a_minute=170,
    line_seconds=0.7,
    choice_seconds=2.2,
)
STYLES = (HASTY, ORDINARY, THOROUGH)
