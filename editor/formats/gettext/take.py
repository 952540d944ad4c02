"""Applies the entries of a translator's file to a language."""

from collections import Counter, defaultdict
from typing import NamedTuple

from polib import POEntry

from editor.analysis.texts import PlayerText, TranslationStatus, player_texts, standings
from editor.formats.gettext.placeholders import Placeholders
from editor.formats.gettext.read import Catalogue
from editor.formats.report import Report
from engine.model.languages import Language, Translation, code_key
from engine.model.project import Project

_Key = tuple[str, str]  # a context and an original


class AppliedCatalogue(NamedTuple):
    """The counts are of the project's texts afterwards, but for `unknown`, which is of the file's lines."""

    language: Language
    counts: Counter[TranslationStatus]
    unknown: int
    report: Report

    def summary(self) -> str:
        counts = [f"{self.counts[standing]} {standing}" for standing in TranslationStatus]
        return ", ".join([*counts, f"{self.unknown} unknown"])


def take_catalogue(project: Project, catalogue: Catalogue, language: Language) -> AppliedCatalogue:
    """A line that the file leaves empty, lacks or only guesses at keeps the translation that it has."""
    applier = _Applier(project, catalogue, language)
    applier.apply_unmatched(applier.apply_exact())
    applier.drop_earlier_wordings()
    if applier.replaced:
        applier.report.note(catalogue.file, f"Translations that it replaces with others: {applier.replaced}.")
    code = language.code
    used_codes = {code_key(other.code) for other in project.languages.values()}
    if not code and code_key(catalogue.code) not in used_codes:
        code = catalogue.code
    language = language.evolve(lines=tuple(applier.lines.values()), code=code)
    counts = Counter(line.standing for line in standings(applier.texts, language))
    return AppliedCatalogue(language, counts, applier.unknown, applier.report)


class _Applier:
    def __init__(self, project: Project, catalogue: Catalogue, language: Language) -> None:
        self._marks, self._catalogue, self._language = Placeholders(project), catalogue, language
        self.texts, self.report = player_texts(project), Report()
        self.lines = {(line.context, line.source): line for line in language.lines}
        self.unknown = self.replaced = 0
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._by_msgid: dict[str, dict[str, list[PlayerText]]] = {}  # and then by context
        for text in self.texts:
            self._sources[text.context].append(text.source)
            alike = self._by_msgid.setdefault(self._marks.shown(text.source), {})
            alike.setdefault(text.context, []).append(text)
        self._listed: set[_Key] = set()  # texts that have an entry of their own, be it empty

    def apply_exact(self) -> dict[_Key, list[POEntry]]:
        """Those that have a text's context and words. Returns the others that are translated."""
        entries: dict[_Key, list[POEntry]] = defaultdict(list)
        for entry in self._catalogue.entries:
            context = entry.msgctxt or ""
            if any(text.strip() for text in entry.msgstr_plural.values()):
                self._leave_out(entry, "it has plural forms, which the game has not, so it is left out.")
            else:
                source = self._marks.stored(entry.msgid, self._sources.get(context, ()))
                entries[context, source].append(entry)
        unmatched = {}
        for (context, source), found in entries.items():
            filled = [entry for entry in found if entry.msgstr.strip()]
            own = self._by_msgid.get(self._marks.shown(source), {}).get(context, [])
            self._listed.update((context, text.source) for text in own)
            if filled and not own:
                unmatched[context, source] = filled
            elif filled and (chosen := self._agreed(filled)):
                for text in own:
                    self._put(chosen, context, text.source)
        return unmatched

    def apply_unmatched(self, unmatched: dict[_Key, list[POEntry]]) -> None:
        """Their texts have moved or been reworded, or the file has no contexts."""
        if not unmatched:
            return
        by_msgid: dict[str, list[POEntry]] = defaultdict(list)
        for (_, source), entries in unmatched.items():
            by_msgid[self._marks.shown(source)] += entries
        used = {msgid for msgid, entries in by_msgid.items() if self._apply_elsewhere(msgid, entries)}
        trial = self.lines | {key: self._translation(entries[0], *key) for key, entries in unmatched.items()}
        lines = standings(self.texts, self._language.evolve(lines=tuple(trial.values())))
        followed = {(line.text.context, line.previous) for line in lines}
        for key, (entry, *_) in unmatched.items():
            if key in followed:
                self._put(entry, *key)
                self._note(entry, "the original has changed since. The translation is kept as stale.")
            elif self._marks.shown(key[1]) not in used:
                self._leave_out(entry, "the game has no such text, so it is left out.")

    def drop_earlier_wordings(self) -> None:
        """The translation of one has done its work once the new wording has its own."""
        for line in standings(self.texts, self._language):
            new = self.lines.get((line.text.context, line.text.source))
            is_confirmed = new is not None and not new.fuzzy
            if is_confirmed and line.previous and self._marks.shown(line.previous) not in self._by_msgid:
                self.lines.pop((line.text.context, line.previous), None)

    def _apply_elsewhere(self, msgid: str, entries: list[POEntry]) -> bool:
        """Gives them to the texts of these words that have no entry. Returns whether there are any."""
        alike = [text for texts in self._by_msgid.get(msgid, {}).values() for text in texts]
        texts = [text for text in alike if (text.context, text.source) not in self._listed]
        entry = self._agreed(entries) if texts else None
        if entry is None:
            return bool(texts)
        several_names = sum(text.is_name for text in alike) > 1
        for text in texts:
            if not (entry.msgctxt or several_names) or not self._confirmed(text.context, text.source):
                # It was written for something else, which a name may only happen to share.
                self._put(entry, text.context, text.source, doubted=text.is_name and bool(entry.msgctxt))
        return True

    def _agreed(self, entries: list[POEntry]) -> POEntry | None:
        """Of those that could be meant for one text. None if they differ."""
        best = [entry for entry in entries if not entry.fuzzy] or entries
        if len({entry.msgstr.strip() for entry in best}) == 1:
            return best[0]
        for entry in best:
            self._leave_out(entry, "another line translates the same words otherwise, so it is left out.")
        return None

    def _put(self, entry: POEntry, context: str, source: str, doubted: bool = False) -> None:
        new, old = self._translation(entry, context, source), self._confirmed(context, source)
        if doubted:
            new = new.evolve(fuzzy=True)
            self._note(entry, "it was written for another thing of this name. It is kept as stale.")
        if not entry.fuzzy and (mistake := self._marks.mistake(source, new.text)):
            fate = "The earlier one stays" if old else "It is kept as stale, and players see the original"
            self._note(entry, f"the translation {mistake}. {fate}.")
        elif new.fuzzy and old and old.text != new.text:
            self._note(entry, "it is marked fuzzy, so the confirmed translation stays.")
        if not (new.fuzzy and old):
            self.replaced += bool(old and self._marks.shown(old.text) != self._marks.shown(new.text))
            self.lines[context, source] = new

    def _confirmed(self, context: str, source: str) -> Translation | None:
        line = self.lines.get((context, source))
        return line if line and line.text and not line.fuzzy else None

    def _translation(self, entry: POEntry, context: str, source: str) -> Translation:
        text = self._marks.stored(entry.msgstr, [source])
        fuzzy = entry.fuzzy or bool(self._marks.mistake(source, text))
        return Translation(context=context, source=source, text=text, fuzzy=fuzzy)

    def _leave_out(self, entry: POEntry, words: str) -> None:
        self.unknown += 1
        self._note(entry, words)

    def _note(self, entry: POEntry, words: str) -> None:
        brief = " ".join(entry.msgid.split())
        if len(brief) > 50:
            brief = f"{brief[:50]}…"
        self.report.note(self._catalogue.file, f"Line {entry.linenum or 1}, “{brief}”: {words}")
