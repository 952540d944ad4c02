"""The rules for grass and woods, which countryside and town share."""

from engine.model.geometry import OrderedPair
from engine.model.limits import SOLID
from engine.model.rule_sets import PatternCell, RuleOutput
from resources.scripts.art.outlines import blot
from resources.scripts.art.pieces import WALK
from resources.scripts.art.sheet import pieces
from resources.scripts.art.trees import broadleaf, fir
from resources.scripts.projects.scenery.grounds import STAGGERED, WET, scattered
from resources.scripts.projects.scenery.rule_draft import EMPTY, RuleDraft, around, at, no, patches

_SWAY = {"jitter_from": OrderedPair(-3, -3), "jitter_to": OrderedPair(3, 0)}


def oaks(tall: RuleDraft, passability: int | None = None) -> list[RuleOutput]:
    kinds = (("abbcdef", 32, 4), ("aabbcde", 32, 3), ("abcddef", 28, 2))
    return [
        tall.standing("oak", broadleaf(ramp, "a", size), weight=weight, passability=passability)
        for ramp, size, weight in kinds
    ]


def firs(tall: RuleDraft) -> list[RuleOutput]:
    return [tall.standing("fir", fir(ramp, tiers)) for ramp in ("abcd", "aabc") for tiers in (4, 5)]


def woods(tall: RuleDraft, wood: PatternCell) -> None:
    """Trees in staggered rows, and a bush in each cell of the fringe that has no trunk."""
    rows = STAGGERED | _SWAY
    bright = [
        tall.standing("maple", broadleaf("tuvwwxy", "g", 30), weight=2),
        tall.standing("birch", broadleaf("bcdeeff", "a", 28), weight=3),
        tall.standing("cherry tree", broadleaf("BCCDDEE", "A", 30)),
    ]
    tall.rule("Woods", "Firs", [wood], firs(tall), noise=patches(11, 0.12, 0.09), **rows)
    tall.rule("Woods", "Bright trees", [wood], bright, noise=patches(12, 0.15), chance=45, **rows)
    tall.rule("Woods", "Oaks", [wood], oaks(tall), **rows)
    tall.rule("Woods", "A tree by itself", [wood, no(wood, -1, 0), no(wood, 1, 0)], oaks(tall), **_SWAY)
    bushes = [
        tall.standing(name, pieces()[name].art, weight=n) for name, n in (("bush", 5), ("berry bush", 1))
    ]
    tall.rule("Woods", "Bushes at the sides", [wood, no(wood, -1, 0)], bushes, flip_x=True)
    for name, y in (("Bushes in front", 1), ("Bushes behind", -1)):
        tall.rule("Woods", name, [wood, no(wood, 0, y)], bushes)


def strays(tall: RuleDraft) -> None:
    """Only where nothing is painted, and with room all round, so that they never bar a way."""
    apart = {"every": OrderedPair(3, 3), "checker": "across", "outside": "never_fits"}
    small = [tall.standing(name, pieces()[name].art, passability=SOLID) for name in ("bush", "rock", "stump")]
    tall.rule("Strays", "Lone trees", around(EMPTY, 2), oaks(tall, SOLID), chance=13, **apart)
    tall.rule("Strays", "Bushes and rocks", around(EMPTY, 1), small, chance=16, **apart)


def water_plants(flat: RuleDraft, water: PatternCell) -> None:
    near = [water, *around(WET, 1), no(WET, 0, -2)]
    lilies, reeds = flat.pieces("water lilies"), flat.pieces("reeds")
    flat.rule("Water plants", "Lilies", near, lilies, chance=35, noise=patches(21, 0), **scattered(3))
    bank = [water, no(WET, -1, 0), at(water, 1, 0), at(water, 0, 1), at(water, 0, -1)]
    flat.rule("Water plants", "Reeds", bank, reeds, chance=50, noise=patches(22, 0), flip_x=True)


def meadow(flat: RuleDraft, painted: PatternCell) -> None:
    """Under everything else. Grass that is `painted` differs from none only in having no strays."""
    grass = no(WET)
    for seed, name in enumerate(("daisies", "poppies", "buttercups"), 31):
        where = patches(seed, 0.36, 0.16)
        flat.rule(
            "Meadow", name.capitalize(), [grass], flat.pieces(name), chance=55, noise=where, **scattered(3)
        )
    tufts = flat.pieces("tall grass")
    flat.rule("Meadow", "Tall grass", [grass], tufts, chance=60, noise=patches(35, 0.25), **scattered(3))
    odd = flat.pieces("tall grass", "tall grass", "pebbles", "daisies", "toadstools")
    flat.rule("Meadow", "Odds and ends", [grass], odd, chance=3, **scattered(3))
    sunny = flat.flat("sunny grass", blot("e", 0), shift=(-8, -8))
    flat.rule("Meadow", "Sunny patches", [grass], [sunny], noise=patches(36, 0.14, 0.1), **STAGGERED)
    grasses = flat.pieces(*("grass",) * 5, "grass with tufts", "grass with clover", passability=WALK)
    flat.rule("Meadow", "Painted grass", [painted], grasses, stops=True)
    flat.rule("Meadow", "Grass", [], grasses)
