"""The answers that a trial gives to menus and questions."""

from collections.abc import Callable, Iterator

from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.branch import Branch, anything_after
from editor.analysis.prover.footprints import GOLD, Fact
from editor.analysis.prover.relevance import Relevance
from engine.commands.base import EventCommand
from engine.commands.effects import SetsVariable
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.recordings import CANCEL, Pick, TypeIn
from engine.model.references import mention
from engine.model.scripts import Command
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.screens import END_SCREENS, Menu
from engine.state.transaction import Transaction

_MOST_BOUGHT_IN_HASTE = 5


class Answers:
    def __init__(
        self, project: Project, relevance: Relevance, bounds: Bounds, spend: Callable[[], None]
    ) -> None:
        self._project, self._relevance, self._bounds, self._spend = project, relevance, bounds, spend

    def to(self, branch: Branch) -> Iterator[Branch]:
        """Each that can make a difference, to the menu that is open."""
        seat = branch.state.seats[0]
        menu = seat.menus[-1]
        if menu.name == "number":
            thread = next(t for t in seat.all_threads if t.asking)
            asked = thread.frames[-1].last_command
            variable = variable_set_by(asked)
            matters = variable and self._relevance.has(Fact("variable", variable))
            for number in self._bounds.answers_for(variable, len(menu.words[0])) if matters else [0]:
                self._spend()
                yield self._typed(branch, number)
        elif menu.name == "name":
            for text in self._texts_for(branch, menu):
                yield self._typed(branch, text)
        elif menu.name == "pick_item":
            named = [mention(Kind.ITEM, key) for key in menu.words if self._relevance.has(Fact("item", key))]
            yield from filter(None, (self.picked(branch, key) for key in (*named, "nothing")))
        elif self._is_worth_a_stay(menu.name) and branch.may_pause and not _is_timed(branch):
            yield branch._replace(paused=True)
        elif self._is_worth_a_stay(menu.name):
            yield from self._in_haste(branch, menu)
        elif menu.name in ("save", "shop", "party"):
            yield from filter(None, [self.picked(branch, CANCEL)])
        elif menu.name not in (*END_SCREENS, "title"):
            entries = listing_of(Screen(Transaction(self._project, branch.state), 0, menu))[0].entries
            yield from filter(None, (self.picked(branch, number) for number in range(len(entries))))
            if menu.on_cancel is not None and menu.on_cancel not in menu.numbers:
                yield from filter(None, [self.picked(branch, CANCEL)])

    def _texts_for(self, branch: Branch, menu: Menu) -> list[str]:
        """For a name, the one that is offered comes first."""
        asked = next(t for t in branch.state.seats[0].all_threads if t.asking).frames[-1].last_command
        kept_in = (
            Fact("variable", key)
            if (key := variable_set_by(asked))
            else Fact("name", getattr(asked, "who", ""))
        )
        if not self._relevance.has(kept_in):
            return [menu.words[0] or "A"]
        texts = self._bounds.texts.answers(menu.numbers[0], self._bounds.are_texts_joined)
        return list(dict.fromkeys(filter(None, (menu.words[0], *texts))))

    def _in_haste(self, branch: Branch, menu: Menu) -> Iterator[Branch]:
        """While time is running, only what a script goes by is bought or sold, one thing after another."""
        yield from filter(None, [self.picked(branch, CANCEL)])
        best, worst = anything_after(branch, "a script opens a shop or the menu while time is running")
        if menu.name != "shop":
            yield from (best, worst)
            return
        relevance, bag = self._relevance, branch.state.party().items
        offered = [key for key in dict.fromkeys((*menu.words, *bag)) if relevance.has(Fact("item", key))]
        asked = [key for key in offered if relevance.is_asked(GOLD) or relevance.is_asked(Fact("item", key))]
        for key in asked:
            named = mention(Kind.ITEM, key)
            if key in menu.words and bag.get(key, 0) < _MOST_BOUGHT_IN_HASTE:
                yield from filter(None, [self.picked(branch, "buy", named, CANCEL)])
            if key in bag:
                yield from filter(None, [self.picked(branch, "sell", named, CANCEL)])
        if offered != asked or any(bag.get(key, 0) >= _MOST_BOUGHT_IN_HASTE for key in asked):
            yield best

    def _is_worth_a_stay(self, menu: str) -> bool:
        """What is done in such a menu is tried by actions of their own."""
        return {"shop": self._relevance.has(GOLD), "party": self._relevance.menu_matters}.get(menu, False)

    def _typed(self, branch: Branch, answer: int | str) -> Branch:
        game = Transaction(self._project, branch.state)
        Screen(game, 0, game.seats[0].menus[-1]).close(answer)
        return branch._replace(state=game.commit(), answers=(*branch.answers, TypeIn(text=str(answer))))

    def picked(self, branch: Branch, *wanted: str | int) -> Branch | None:
        """Entries by key or by number, one menu after another. None if one cannot be chosen."""
        game, answers = Transaction(self._project, branch.state), list(branch.answers)
        for key in wanted:
            if not game.seats[0].menus:
                break
            screen = Screen(game, 0, game.seats[0].menus[-1])
            entries, pick = listing_of(screen)[0].entries, Pick(menu=screen.menu.name, key=CANCEL)
            if key == CANCEL and screen.menu.on_cancel is not None:
                screen.close(screen.menu.on_cancel)
            elif key == CANCEL:
                screen.back()
            elif found := [(n, e) for n, e in enumerate(entries) if key in (n, e.key) and e.choose]:
                number, entry = found[0]
                pick = pick.swap(key=entry.key, label=entry.label, number=number, among=len(entries))
                assert entry.choose
                entry.choose()
            else:
                return None
            answers.append(pick)
        return branch._replace(state=game.commit(), answers=tuple(answers), ticks=0)


def _is_timed(branch: Branch) -> bool:
    return bool(branch.state.timer and branch.state.timer.is_running)


def variable_set_by(command: Command | None) -> str:
    effects = command.declared_effects() if isinstance(command, EventCommand) else ()
    variables = [each.variable for each in effects if isinstance(each, SetsVariable)]
    return variables[0] if len(variables) == 1 else ""
