"""What RPG Maker's eight parameters and TP are here."""

from editor.formats.rpgmaker.conversion import Conversion

DEATH_STATE = 1  # nobody bears it here: whoever has 0 HP has fallen
ATTACK_SKILL, GUARD_SKILL = 1, 2
MAGIC_DEFENCE, LUCK, TP = 5, 7, 8
USUAL_FIGURES = {0: "max_hp", 1: "max_mp", 2: "attack", 3: "defence", 4: "magic", 6: "agility"}
OWN_NAMES = {MAGIC_DEFENCE: "Magic defence", LUCK: "Luck", TP: "TP"}


class AskedStatistics(set[int]):
    """The parameters that `statistic_id` was given."""

    def __init__(self, conversion: Conversion) -> None:
        super().__init__()


def statistic_id(conversion: Conversion, parameter: int) -> str:
    """Of magic defence, luck or TP, which are statistics of the game's own."""
    conversion.shared(AskedStatistics).add(parameter)
    return conversion.ids.made("statistic", parameter, name=OWN_NAMES[parameter])


def figure_fields(conversion: Conversion, parameter: int) -> dict[str, str]:
    """The fields `figure` and `statistic` of a record or command. Raises ValueError for no parameter."""
    if parameter in USUAL_FIGURES:
        return {"figure": USUAL_FIGURES[parameter]}
    if parameter not in OWN_NAMES:
        raise ValueError(f"there is no parameter {parameter}")
    return {"figure": "other", "statistic": statistic_id(conversion, parameter)}


def figure_word(conversion: Conversion, parameter: int) -> str:
    """What follows the dot in a formula, as in “leader.attack”. Raises ValueError for no parameter."""
    fields = figure_fields(conversion, parameter)
    return f"{{statistic:{fields['statistic']}}}" if "statistic" in fields else fields["figure"]
