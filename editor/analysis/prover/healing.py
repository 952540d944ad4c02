"""What heals by more or less. No roll of that can be settled, so the two ends of its range are doubted."""

import math
from collections.abc import Iterator

from editor.analysis.prover.branch import Branch
from engine.model.characters import Character
from engine.model.items import Ability, Item
from engine.model.project import Project
from engine.state.belongings import set_members
from engine.state.game import GameState
from engine.state.transaction import Transaction


def at_its_extremes(
    project: Project, thing: Item | Ability, before: GameState, used: Branch
) -> Iterator[Branch]:
    """The same use with the worst luck and with the best, if it has restored anything."""
    spread, was = thing.effect.spread, {member.id: member for member in before.party().members}
    if not spread:
        return
    least = (100 - spread) / (100 + spread)
    for share in (least, 1 / least if least else math.inf):
        members = tuple(_scaled(was.get(each.id, each), each, share) for each in used.state.party().members)
        if members != used.state.party().members:
            set_members(game := Transaction(project, used.state), 0, members)
            yield used._replace(state=game.commit(), doubt=f"it depends on how much “{thing.label}” restores")


def _scaled(before: Character, after: Character, share: float) -> Character:
    def scaled(had: int, has: int, most: int) -> int:
        if has <= had:
            return has
        gain = min((has - had) * share, most - had)
        return had + (math.floor(gain) if share < 1 else math.ceil(gain))

    hp = scaled(before.current_hp, after.current_hp, after.maximum_hp)
    mp = scaled(before.current_mp, after.current_mp, after.maximum_mp)
    return after.swap(current_hp=max(hp, min(1, after.current_hp)), current_mp=mp)
