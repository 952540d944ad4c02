"""The blind spots that formulas, texts and the menu can bring."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.footprints import A_SCRIPTS_PLACEHOLDER, Fact, read_by
from editor.analysis.prover.formula_reads import BY_POSITION, SECONDS_ON_THE_TIMER, only_waits_for_a_key
from editor.analysis.prover.places import are_places_followed
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.texts import Texts
from engine.commands.base import EventCommand
from engine.commands.dialogue import AskName
from engine.commands.questions import AskText
from engine.commands.switches import SetVariable
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.formulas.vocabulary import Source
from engine.model.scripts import Trigger


def logic_blind_spots(relevance: Relevance, survey: BackgroundSurvey, texts: Texts) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for why in dict.fromkeys(_of_holder(relevance, survey, texts, holder)):
            place = place_at(project, holder.id)
            yield f"{place.words if place else holder.thing.label} {why}"
    for game_map in (each for each in project.maps.values() if relevance.troops_worth_meeting(each)):
        for zone in game_map.encounters:
            for words in _unfollowed(relevance, read_by(zone.condition, project)):
                yield f"the random battles of {game_map.label} go by {words}"


def _unfollowed(relevance: Relevance, facts: frozenset[Fact]) -> list[str]:
    found = (fact for fact in facts if fact.about == "unfollowed" and relevance.has(fact))
    return sorted(fact.key.partition("|")[0] for fact in found)


def _of_holder(relevance: Relevance, survey: BackgroundSurvey, texts: Texts, holder: Holder) -> Iterator[str]:
    followed = {A_SCRIPTS_PLACEHOLDER, SECONDS_ON_THE_TIMER, *[Source.TIME.value] * survey.follows_play_time}
    if holder.id in survey.follows_positions:
        followed.update(source.value for source in BY_POSITION)
    read = _unfollowed(relevance, holder.asks)
    for each in holder.prints:
        if Trigger.PARALLEL in holder.triggers or not only_waits_for_a_key(each.command):
            own = _unfollowed(relevance, each.reads)
            if own and are_places_followed(relevance, holder, each):
                own = [words for words in own if words not in BY_POSITION]
            read += own
        if relevance.counts(holder, each) and (why := _why_not_a_text(texts, each.command)):
            yield why
    yield from (f"goes by {words}" for words in read if words not in followed)


def _why_not_a_text(texts: Texts, command: EventCommand) -> str | None:
    if isinstance(command, AskText | AskName) and not texts.are_only_matched:
        return "asks for a text, of which a formula wants more than to know whether it is a certain one"
    if isinstance(command, SetVariable) and command.value == "text":
        plain = FORMULA_IN_TEXT.sub("", command.text).replace("{variable:", "")
        return (
            "keeps a text that has a name or the gold in it" if "{" in plain or "[member" in plain else None
        )
    return None
