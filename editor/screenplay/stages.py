"""A quest's stages by their names. Where a name does not tell which is meant, “#” and the id stand for it."""

from editor.screenplay.quoting import loosely
from editor.screenplay.scanner import Candidate, Scanner, as_token, cited, did_you_mean
from engine.model.quests import STANDINGS, Quest


def _labels(quest: Quest | None) -> dict[str, str]:
    return {**(quest.labels if quest else {}), **STANDINGS}


def _called(quest: Quest | None, name: str) -> list[str]:
    """The words for a standing always mean that, whatever a stage is called."""
    found = [key for key, label in _labels(quest).items() if loosely(label) == loosely(name)]
    return [key for key in found if key in STANDINGS] or found


def write_stage(quest: Quest | None, stage: str) -> str:
    """Also one that is missing."""
    label = _labels(quest).get(stage)
    if label and _called(quest, label) == [stage]:
        return as_token(label, "#" in label)
    return f"#{as_token(stage)}"


def read_stage(scanner: Scanner, quest: Quest | None) -> str:
    """The reverse of `write_stage`. Raises LineError."""
    scanner.offer(lambda: (Candidate(write_stage(quest, key), "stage") for key in _labels(quest)))
    if scanner.take("#"):
        return scanner.token().value
    name = scanner.token(is_name=True)
    found = _called(quest, name.value)
    if len(found) == 1:
        return found[0]
    if found:
        ways = ", or ".join(write_stage(quest, key) for key in found[:3])
        raise name.error(f"More than one stage is called {cited(name.value)}. Write {ways}.")
    if quest is None:
        raise name.error("Name the quest before its stage.")
    advice = did_you_mean(name.value, _labels(quest).values())
    raise name.error(f"The quest {cited(quest.label)} has no stage called {cited(name.value)}.{advice}")
