"""What a script reads and writes, as its commands declare it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.analysis.formula_mistakes import holds_the_wrong_thing, mistake_in, text_variables_of
from editor.analysis.party_maps import local_references
from editor.analysis.prover.formula_reads import deciding_formulas, reads_of
from editor.analysis.prover.member_effects import (
    may_fail,
    may_fell,
    members_read,
    members_written,
    read_by_words,
)
from editor.analysis.scripts import E, effects_of, own_parts
from engine.commands import effects, fields, graph
from engine.commands.base import EventCommand, EventCondition
from engine.commands.conditions import HasGold, OwnSwitchIs
from engine.commands.effects import CommandEffect
from engine.commands.exits import ON, Flow
from engine.commands.placeholders import Placeholder, PlaceholderCondition, is_unsettled, may_do_anything
from engine.commands.questions import ChooseItem
from engine.commands.quests import QuestIs
from engine.commands.switches import SetVariable
from engine.model.fields import Hint, Kind
from engine.model.formulas.parsing import own_switches_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import Record
from engine.model.project import Project
from engine.model.quests import NOT_STARTED, lacks_its_stage, stage_switch
from engine.model.references import Use, uses
from engine.model.scripts import Command, every_command
from engine.model.shapes import shapes
from engine.rules.events.addresses import every_holder
from engine.state.threads import GONE

SELF = "@self"
A_SCRIPTS_PLACEHOLDER = "a placeholder in its script"  # which leaves a verdict open only if it is met
# The most that a command can change of a game's course. "facts" are those that it writes.
Impact = Literal["nothing", "facts", "party", "ground", "entities", "anything"]
About = Literal[
    "switch",
    "variable",
    "item",
    "member",
    "order",
    "growth",
    "name",
    "worn",
    "status",
    "hp",
    "mp",
    "fitness",
    "trained",
    "calm",
    "own",
    "cell",
    "gold",
    "anything",
    "timer",
    "forbidden",
    "unfollowed",
]
ABOUT: dict[Kind, About] = {
    Kind.SWITCH: "switch",
    Kind.VARIABLE: "variable",
    Kind.QUEST: "variable",
    Kind.ITEM: "item",
    Kind.CHARACTER: "member",
}


class Fact(NamedTuple):
    """An own switch is "holder#letter" in a script, and a switch under its owner's key in a game.

    What is "unfollowed" has words for it, a “|” and the identity of its reader, and must not come to matter.
    """

    about: About
    key: str = ""


GOLD, ANYTHING, TIMER = Fact("gold"), Fact("anything"), Fact("timer")
NO_MENU, NO_ENCOUNTERS, NO_RUNNING = (Fact("forbidden", key) for key in ("menu", "encounters", "running"))
_FACT_OF = {Source.GOLD: GOLD, Source.TIMER: TIMER}


@dataclass(frozen=True, eq=False)
class Footprint:
    """Of one command, without those in its blocks."""

    command: EventCommand
    effects: effects.Effects
    impact: Impact
    reads: frozenset[Fact]
    writes: frozenset[Fact]
    whom: str | None  # the entity that it acts on, THE_PARTY or SELF
    markers: tuple[str, ...]
    cast: frozenset[str]  # the entities without which it fails, or SELF
    is_faulty: bool  # it may fail, and so end its script, whoever is there

    @property
    def may_repeat(self) -> bool:
        """Whether it may have other commands run more than once."""
        return any(way.flow in (Flow.LOOP, Flow.JUMP, Flow.CALL) for way in self.command.control_flow())

    def has(self, *kinds: type[CommandEffect]) -> bool:
        """Whether the command declares an effect of one of these kinds."""
        return any(isinstance(effect, kinds) for effect in self.effects)


def facts_named(pairs: Iterable[tuple[str, str]]) -> set[Fact]:
    """From what each is about and its key."""
    return set(map(Fact._make, pairs))


def effects_in(footprints: Iterable[Footprint], kind: type[E]) -> list[E]:
    """Those of one kind that the commands declare."""
    return [effect for each in footprints for effect in each.effects if isinstance(effect, kind)]


def _named(record: Record, writes: bool) -> Iterator[Fact]:
    """What dialogue only mentions decides nothing."""
    for use in uses(record):
        shape = shapes(type(use.trail[-1]))[use.field]
        is_text = shape.hinted(Hint.DIALOGUE) or shape.hinted(Hint.WORDS)
        spoken = is_text and not isinstance(record, SetVariable)
        nested = any(isinstance(each, Command) for each in use.trail[1:])
        if use.kind in ABOUT and use.writes == writes and not spoken and not nested:
            yield Fact(ABOUT[use.kind], use.target)


def _read_by_formulas(project: Project | None, record: Record) -> Iterator[Fact]:
    """Beside the records that they name."""
    for formula in deciding_formulas(record):
        reads = reads_of(formula.text, formula.gives.type == "condition")
        yield from (Fact("own", f"{SELF}#{letter}") for letter in own_switches_of(formula.text))
        if project:
            yield from facts_named(read_by_words(project, reads))
            yield from (Fact("member", key) for key in project.characters if reads.counts_members)
        elif reads.counts_members or reads.of_members or reads.goes_by_order or reads.in_bag:
            yield Fact("unfollowed", f"the party's members|{id(record)}")
        yield from (Fact("unfollowed", f"{words}|{id(record)}") for words in reads.unfollowed)
        yield from (fact for source, fact in _FACT_OF.items() if source in reads.sources)


def answer_of(record: Record) -> Fact:
    """What the placeholders among the conditions of a command, or in a page's condition, would answer."""
    words = A_SCRIPTS_PLACEHOLDER if isinstance(record, Command) else "a placeholder"
    return Fact("unfollowed", f"{words}|{id(record)}")


def read_by(record: Record | None, project: Project | None = None) -> frozenset[Fact]:
    """By a condition, or by a command and its conditions. What it asks of members needs the project."""
    if record is None:
        return frozenset()
    found = {*_named(record, writes=False), *_read_by_formulas(project, record)}
    for part in own_parts(record):
        if isinstance(part, OwnSwitchIs):
            found.add(Fact("own", f"{SELF}#{part.letter}"))
        elif isinstance(part, QuestIs) and part.switch_asked:
            found.add(Fact("switch", part.switch_asked))
        elif isinstance(part, HasGold):
            found.add(GOLD)
        elif isinstance(part, PlaceholderCondition) and is_unsettled(part):
            found.add(answer_of(record))
        elif isinstance(part, EventCondition) and not part.is_plain:
            found.add(ANYTHING)
    return frozenset(found)


def _needs_its_entity(command: EventCommand) -> bool:
    if any(isinstance(each, effects.Boards) and each.is_own_entity for each in command.declared_effects()):
        return True
    return any(who is None and ref.none_means == fields.THIS_ENTITY for ref, who in local_references(command))


def _who_may_be_last(project: Project) -> frozenset[Fact]:
    """All who can be in the party, if scripts can have every one of them leave, which ends the game."""
    changes = list(effects_of(every_holder(project), effects.ChangesLineUp))
    starting = set(project.settings.party.members)
    if not starting <= {each.who for each in changes if each.leaves}:
        return frozenset()
    return frozenset(Fact("member", key) for key in starting.union(each.who for each in changes))


def _written_by(project: Project, effect: CommandEffect) -> set[Fact]:
    match effect:
        case effects.SetsSwitch():
            return {Fact("switch", effect.switch)}
        case effects.SetsOwnSwitch():
            return {Fact("own", f"{SELF}#{effect.letter}")}
        case effects.SetsQuest(variable=key):
            stages = project.quests[key].labels if key in project.quests else ()
            touched = (each for each in stages if effect.stage in (each, NOT_STARTED))
            return {Fact("variable", key), *(Fact("switch", stage_switch(key, each)) for each in touched)}
        case effects.SetsVariable():
            return {Fact("variable", effect.variable)}
        case effects.ChangesTimer():
            return {TIMER}
        case effects.ChangesGold():
            return {GOLD}
        case effects.Restricts(off=bool()):
            return {Fact("forbidden", effect.what)}
        case effects.ChangesItem():
            return {Fact("item", effect.item)}
        case effects.RemovesEntity(for_good=True):
            return {Fact("own", f"{effect.who or SELF}#{GONE}")}
        case effects.Trades():
            sold = (key for key, item in project.items.items() if effect.buys and item.sells_for is not None)
            return {Fact("item", key) for key in (*effect.goods, *sold)}
        case effects.ChangesLineUp():
            worn = project.characters[effect.who].equipment if effect.who in project.characters else ()
            return {Fact("member", effect.who), *(Fact("item", key) for key in worn)}
    return set()


def _read_for(project: Project, effect: CommandEffect, may_be_last: frozenset[Fact]) -> Iterable[Fact]:
    """What it goes by, beside what its command's fields name."""
    match effect:
        case effects.Anything():
            return [ANYTHING]
        case effects.Trades():
            return [GOLD, *_written_by(project, effect)]
        case effects.ChangesGold(price=int()) | effects.SetsVariable(source="gold"):
            return [GOLD]
        case effects.ChangesTimer():
            return [TIMER]
        case effects.SetsVariable(source="party_size"):
            return [Fact("member", key) for key in project.characters]
        case effects.ChangesLineUp(leaves=True):
            return may_be_last
        case effects.SetsVariable(source="steps_taken"):
            return [Fact("unfollowed", f"{Source.COUNTS.value}|{id(effect)}")]
    return []


def _other_items_offered(project: Project, command: EventCommand) -> set[Fact]:
    """They matter unless choosing one comes to the same as cancelling."""
    if not isinstance(command, ChooseItem):
        return set()
    nodes = (node for block in (command.wrong, command.cancelled) for node in graph.graph_of(block).nodes)
    only_speaks = all(not node.effects and node.command.control_flow() == (ON,) for node in nodes)
    has_labels = any(getattr(each, "jump_label", None) for each in every_command((command,)))
    if only_speaks and not has_labels and command.variable not in text_variables_of(project):
        return set()
    roles = {role for each in command.declared_effects() for role in getattr(each, "roles", ())}
    return {Fact("item", key) for key, item in project.items.items() if item.role in roles}


def _has_a_mistake(project: Project, command: EventCommand, variables: list[Use]) -> bool:
    """In a formula, or in what it takes one of its variables to hold."""
    texts = frozenset(
        use.target for use in variables if getattr(project.variables.get(use.target), "role", "") == "text"
    )
    if any(holds_the_wrong_thing(use, texts) for use in variables):
        return True
    return any(mistake_in(each.text, each.gives, texts) for each in deciding_formulas(command))


def _impact_of(command: EventCommand, may_end_with_nobody: bool) -> Impact:
    if any(way.flow in (Flow.WIN, Flow.LOSE) for way in command.control_flow()):
        return "party"
    impact: Impact = "nothing"
    for effect in command.declared_effects():
        match effect:
            case effects.Anything():
                return "anything"
            case effects.Travels() | effects.AltersMembers(may_kill=True):
                return "party"
            case effects.ChangesLineUp(leaves=True) if may_end_with_nobody:
                return "party"
            case effects.ChangesCell():
                return "ground"
            case effects.ActsOnEntity():
                return "entities"
            case effects.ChangesGold() | effects.AltersMembers() | effects.CostsMoves():
                pass
            case effects.Restricts() | effects.OffersItems() | effects.LeftOut():
                pass
            case _:
                impact = "facts"
    return impact


def footprint(project: Project, command: EventCommand, may_be_last: frozenset[Fact]) -> Footprint:
    """`may_be_last` are the members whose leaving could end the game."""
    declared, impact = command.declared_effects(), _impact_of(command, bool(may_be_last))
    if any(may_do_anything(part) for part in own_parts(command) if part is not command):
        declared = (*declared, effects.LeftOut())
    reads = read_by(command, project).union(*(_read_for(project, effect, may_be_last) for effect in declared))
    writes = frozenset(_named(command, writes=True)).union(*(_written_by(project, each) for each in declared))
    if isinstance(command, Placeholder) and not is_unsettled(command):
        writes = frozenset()
    whom = next((each.who or SELF for each in declared if isinstance(each, effects.ActsOnEntity)), None)
    own = [use for use in uses(command) if not any(isinstance(each, Command) for each in use.trail[1:])]
    markers = tuple(use.target for use in own if use.kind is Kind.MARKER)
    cast = frozenset(use.target for use in own if use.kind is Kind.ENTITY)
    if any(isinstance(each, effects.Spawns) for each in declared):
        cast = frozenset()
    elif whom == SELF or _needs_its_entity(command):
        cast |= {SELF}
    reads |= {Fact("own", f"{each}#{GONE}") for each in cast}
    is_faulty = not all(project.has(use.kind, use.target) for use in own) or may_fail(project, command)
    is_faulty |= any(lacks_its_stage(project.quests, use.trail[-1]) for use in own if use.kind is Kind.QUEST)
    is_faulty |= _has_a_mistake(project, command, [use for use in own if use.kind is Kind.VARIABLE])
    reads |= _other_items_offered(project, command)
    reads |= facts_named(members_read(project, command))
    writes |= facts_named(members_written(project, command))
    if may_fell(project, command):
        impact = "party"
    return Footprint(command, declared, impact, reads, writes, whom, markers, cast, is_faulty)


class Footprints:
    def __init__(self, project: Project) -> None:
        self._project, self._may_be_last = project, _who_may_be_last(project)
        self._known: dict[int, Footprint] = {}
        self._under: dict[int, list[Footprint]] = {}

    def of(self, script: tuple[Command, ...]) -> list[Footprint]:
        """Of all that it can run, in blocks and in the shared events that it calls."""
        found = []
        for _, node in graph.nodes_run(script, self._project.events):
            if id(node.command) not in self._known:
                self._known[id(node.command)] = footprint(self._project, node.command, self._may_be_last)
            found.append(self._known[id(node.command)])
        return found

    def under(self, command: Command) -> list[Footprint]:
        """Its own too."""
        if id(command) not in self._under:
            self._under[id(command)] = self.of((command,))
        return self._under[id(command)]
