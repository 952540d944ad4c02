"""The blind spots that formulas, texts, the timer and the menu can bring."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.footprints import TIMER, Fact, Footprint, effects_in, read_by
from editor.analysis.prover.formula_reads import only_waits_for_a_key, reads_in
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands import effects
from engine.commands.base import EventCommand
from engine.commands.switches import SetVariable
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.formulas.vocabulary import Source
from engine.model.scripts import Trigger

_BY_THE_CELL = (
    effects.Boards,
    effects.Disembarks,
    effects.ActsOnEntity,
    effects.SetsTravelPower,
    effects.MovesPartyAnywhere,
)


def logic_blind_spots(relevance: Relevance) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for why in dict.fromkeys(_of_holder(relevance, holder)):
            place = place_at(project, holder.id)
            yield f"{place.words if place else holder.thing.label} {why}"
    for game_map in (each for each in project.maps.values() if relevance.troops_worth_meeting(each)):
        for zone in game_map.encounters:
            for words in _unfollowed(relevance, read_by(zone.condition, project)):
                yield f"the random battles of {game_map.label} go by {words}"
    opens_the_menu = any(
        each.off is None for each in effects_in(relevance.every_footprint, effects.Restricts)
    )
    if opens_the_menu and relevance.menu_matters:
        yield "using something from the menu matters, and a script opens the menu"


def _unfollowed(relevance: Relevance, facts: frozenset[Fact]) -> list[str]:
    found = (fact for fact in facts if fact.about == "unfollowed" and relevance.has(fact))
    return sorted(fact.key.partition("|")[0] for fact in found)


def _of_holder(relevance: Relevance, holder: Holder) -> Iterator[str]:
    yield from (f"goes by {words}" for words in _unfollowed(relevance, holder.asks))
    time_may_pass = False
    for each in holder.prints:
        if Trigger.PARALLEL in holder.triggers or not only_waits_for_a_key(each.command):
            yield from (f"goes by {words}" for words in _unfollowed(relevance, each.reads))
        if relevance.counts(holder, each) and (why := _why_not_a_text(relevance, each.command)):
            yield why
        if relevance.has(TIMER) and TIMER in each.reads:
            time_may_pass = time_may_pass or _may_wait(each.command)
            yield from _of_the_timer(relevance, holder, each, time_may_pass or _repeats_slowly(holder))
        time_may_pass = time_may_pass or _may_wait(each.command)


def _may_wait(command: EventCommand) -> bool:
    return command.declared_wait() is not None


def _repeats_slowly(holder: Holder) -> bool:
    commands = [each.command for each in holder.prints]
    repeats = any(each.jump_label is not None or each.kind == "loop" for each in commands)
    return repeats and any(map(_may_wait, commands))


def _of_the_timer(relevance: Relevance, holder: Holder, footprint: Footprint, is_late: bool) -> Iterator[str]:
    """The timer is let run out only while the party is free, and on one cell of each region."""
    if is_late and any(Source.TIMER in each.sources for each in reads_in(footprint.command)):
        yield "asks about the timer when it may have run out meanwhile"
    if any(each.event for each in effects_in([footprint], effects.ChangesTimer)):
        called = relevance.prints.under(footprint.command)
        if any(each.has(*_BY_THE_CELL) and relevance.counts(holder, each) for each in called):
            yield "starts a timer whose event works differently from cell to cell"


def _why_not_a_text(relevance: Relevance, command: EventCommand) -> str | None:
    for effect in command.declared_effects():
        variable = relevance.project.variables.get(getattr(effect, "variable", ""))
        if isinstance(effect, effects.SetsVariable) and variable and variable.role == "text":
            if effect.source == "typed_text":
                return "goes by a text that the player types"
            if effect.operation != "set_to":
                return "adds to a text"
    if isinstance(command, SetVariable) and command.value == "text":
        plain = FORMULA_IN_TEXT.sub("", command.text).replace("{variable:", "")
        return (
            "keeps a text that has a name or the gold in it" if "{" in plain or "[member" in plain else None
        )
    return None
