"""A fighter while a turn is worked out."""

from engine.model.formulas.evaluation import suffering_key
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.statistics import own_id
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.profiles import FighterProfile, keep, known_profiles
from engine.state.battle import Fighter
from engine.state.copying import changed
from engine.state.members import suffers


class Combatant:
    """A draft of a `Fighter`, which never changes. Only a `Roster` writes to it."""

    def __init__(self, project: Project, fighter: Fighter, number: int = 0) -> None:
        self._project, self.number = project, number
        self.become(fighter)

    def become(self, fighter: Fighter) -> None:
        """Takes on all of that one's figures."""
        self._fighter, self._profiles = fighter, known_profiles(self._project, fighter)
        self.hp, self.mp, self.max_hp, self.max_mp = fighter.hp, fighter.mp, fighter.max_hp, fighter.max_mp
        self.side, self.defending, self.turns = fighter.side, fighter.defending, fighter.turns
        self._usual_points = fighter.usual_points
        self.escaped_with, self.resources = fighter.escaped_with, dict(fighter.resources)
        self.ailments = {each.status: each for each in fighter.ailments}
        self.buffs = {each.figure: each for each in fighter.buffs}
        self.profile = self._current_profile()

    def as_fighter(self) -> Fighter:
        """As it is now. While nothing changes, that is the same object."""
        last = self._fighter
        now = changed(
            last,
            hp=self.hp,
            mp=self.mp,
            max_hp=self.max_hp,
            max_mp=self.max_mp,
            usual_points=self._usual_points,
            defending=self.defending,
            turns=self.turns,
            escaped_with=self.escaped_with,
            ailments=tuple(self.ailments.values()) if self.ailments else (),
            buffs=tuple(self.buffs.values()) if self.buffs else (),
            resources=last.resources if self.resources == last.resources else FrozenMap(self.resources),
        )
        if vars(now) != vars(last):
            self._fighter = now
        return self._fighter

    def follow_conditions(self) -> None:
        """After a change to its status effects or buffs. It keeps no more than it can now hold."""
        self.profile = profile = self._current_profile()
        self.max_hp, self.max_mp, self._usual_points = profile.points
        if self.hp > self.max_hp or self.mp > self.max_mp:
            self.hp, self.mp = min(self.hp, self.max_hp), min(self.mp, self.max_mp)
        for key, held in self.resources.items():
            if held > profile.most[key]:
                self.resources[key] = profile.most[key]

    def can_pay(self, move: BattleMove) -> bool:
        """Its MP and its other costs."""
        for key in move.other_costs:
            if self.resources.get(key, 0) < move.other_costs[key]:
                return False
        return move.mp_cost <= self.mp

    def can_attack(self) -> bool:
        """Whether it can be told to."""
        return bool(self.profile.open_attack) and self.can_pay(self.profile.attack)

    def can_defend(self) -> bool:
        """One who cannot attack always can, so that there is an order to give."""
        guard = self.profile.guard
        is_barred = "seals_defending" in self.profile.sorts or (guard and not self.can_pay(guard))
        return not (is_barred and self.can_attack())

    def figure(self, key: str) -> float:
        """As a formula reads it. One that it lacks is 0."""
        if key in ("hp", "mp", "max_hp", "max_mp"):
            points: int = getattr(self, key)
            return points
        if key == "turn":
            return self.turns + 1
        own = self._project.statistics.get(own_id(key))
        if own_id(key) in self.resources and (own is None or own.role == "resource"):
            return self.resources[own_id(key)]
        if not self.hp and key.startswith(suffering_key("")):
            return suffers(self._project, self.hp, self.ailments.values(), key.partition(" ")[2])
        figures = self.profile.figures
        return figures[key] if key in figures else self.profile.percentage(key)

    def _current_profile(self) -> FighterProfile:
        key: tuple[object, ...] = tuple(self.ailments)
        for buff in self.buffs.values():
            key += (buff.steps, buff.figure)
        profile = self._profiles.get(key)
        if profile is None:
            profile = FighterProfile(self._project, self.as_fighter())
            keep(self._profiles, key, profile)
        return profile
