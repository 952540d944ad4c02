"""The recipes that make a story: quests, enemies and endings."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field

from editor.document.edits.map_edits import unused_name
from editor.generators.recipes import BuildContext, BuildResult, Pages, Recipe
from editor.generators.treasures import Treasure, lacking, spare
from engine.commands.conditions import HasItem, OwnSwitchIs
from engine.commands.context import CommandError
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.quests import SetQuest
from engine.commands.scenes import Fight
from engine.commands.switches import SetOwnSwitch
from engine.model.fields import Dialogue, Hint, Kind, SpriteRef, TroopRef, Words, only_if
from engine.model.frozen import Record
from engine.model.ids import new_id
from engine.model.items import Role
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM
from engine.model.project import Project
from engine.model.quests import DONE, FIRST_STAGE, Quest, QuestStage
from engine.model.references import Use, mention
from engine.model.scripts import Command, Trigger
from engine.session.battles import simulate

_TRIAL_FIGHTS = 10


class Reward(Record):
    gives: Literal["nothing", "an_item", "gold", "the_ending"] = Field(
        default="nothing", description="What the party gets for it, once. The ending wins the game."
    )
    item: Annotated[Treasure, only_if("gives", "an_item")] = Field(default="", description="Which item.")
    gold: Annotated[int, only_if("gives", "gold")] = Field(
        default=50, ge=1, le=MAX_NUMBER, description="How much."
    )

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use], otherwise: str) -> Self:
        """A key item that is asked for and that nothing gives yet comes first."""
        keys = lacking(site, uses)
        return cls(gives="an_item", item=keys[0]) if keys else cls().evolve(gives=otherwise)

    def unanswered(self) -> str | None:
        return "Choose the reward, or make a new item." if self.gives == "an_item" and not self.item else None

    def script(self) -> tuple[Command, ...]:
        match self.gives:
            case "an_item":
                return (ChangeItems(item=self.item, announce=True),)
            case "gold":
                return (ChangeGold(amount=self.gold, announce=True),)
        return (Ending(),) if self.gives == "the_ending" else ()


def _request_for(item: str, count: int = 1) -> str:
    if item and count > 1:
        return f"I need {count} × {mention(Kind.ITEM, item)}. Will you find them for me?"
    return f"I have lost my {mention(Kind.ITEM, item)}. Will you find it for me?" if item else ""


def _thanks_for(count: int) -> str:
    return f"You found {'them' if count > 1 else 'it'}! Thank you."


class QuestRecipe(Recipe):
    noun, name, sprite = "a quest", "Elder", "Elder"

    who: str = Field(default="Elder", max_length=200, title="Name", description="Of the one who asks.")
    looks: SpriteRef = Field(default="", title="Sprite", description="How they look.")
    wants: Treasure = Field(default="", description="The item that they ask for, and take.")
    count: int = Field(
        default=1, ge=1, le=MAX_OF_AN_ITEM, title="How many", description="The log counts them."
    )
    request: Dialogue = Field(default="", title="Asks", description="Said until the party has the item.")
    thanks: Dialogue = Field(default=_thanks_for(1), description="Said on being given it.")
    heading: str = Field(
        default="",
        max_length=200,
        title="In the log as",
        description="Left empty, it is named after the item.",
    )
    reward: Reward = Field(default=Reward(), description="What follows the thanks.")
    quest: Annotated[str, Hint.HIDDEN] = ""  # the id of its record, once that is made

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """It asks for a key item that is given somewhere and that nothing asks for yet."""
        uses = list(uses)
        wants = next((item.id for item in spare(site.project, uses)), "")
        looks, reward = site.borrow(Kind.SPRITE, cls.sprite), Reward.suggested(site, uses, "gold")
        return cls(looks=looks, wants=wants, request=_request_for(wants), reward=reward)

    def following(self, before: Self, project: Project) -> Self:
        def usual_name(quest: QuestRecipe) -> str:
            return project.name_of(Kind.SPRITE, quest.looks)

        changes: dict[str, object] = {}
        if self.request == before.request == _request_for(before.wants, before.count):
            changes["request"] = _request_for(self.wants, self.count)
        if self.thanks == before.thanks == _thanks_for(before.count):
            changes["thanks"] = _thanks_for(self.count)
        if self.who == before.who == usual_name(before):
            changes["who"] = usual_name(self)
        if self.wants != before.wants and self.wants == self.reward.item:
            changes["reward"] = Reward(gives="gold")
        return self.evolve(**changes)

    def unanswered(self) -> str | None:
        if not self.wants:
            return "Under Wants, choose an item or make a new one."
        if not (self.who.strip() and self.request.strip() and self.thanks.strip()):
            return "Write their name, what they ask and their thanks."
        return self.reward.unanswered()

    def remark(self, site: BuildContext) -> str:
        item = site.project.items.get(self.wants)
        if item and item.role is not Role.KEY_ITEM:
            return f"{item.label} can be used up or sold. A key item, such as a new one, cannot."
        return "A new chest or enemy will offer what they want, until there is enough."

    def entity_name(self, project: Project) -> str:
        return self.who.strip()

    def make(self, site: BuildContext) -> BuildResult:
        """With a quest of its own, which the entity starts and completes."""
        item, who = mention(Kind.ITEM, self.wants), self.who.strip()
        text = f"Bring the {item} to {who}."
        if self.count > 1:
            text = f"{item} {{= min({item}, {self.count})}}/{self.count}"
        name = self.heading.strip() or f"{site.project.name_of(Kind.ITEM, self.wants)} for {who}"[:190]
        name = unused_name(name, site.project.quests.values())
        stage = QuestStage(id=FIRST_STAGE, name="Asked", text=text)
        quest = Quest(id=new_id(name), name=name, description=self.request, stages=(stage,))
        site.project = site.project.put(quest)
        return Recipe.make(self.evolve(quest=quest.id), site)

    def pages(self, site: BuildContext) -> Pages:
        name = site.project.name_of(Kind.SPRITE, self.looks)
        faces = (p.id for p in site.project.pictures.values() if (p.role, p.name) == ("portrait", name))
        asks = Say(text=self.request, speaker=self.who.strip(), portrait=min(faces, default=None))
        taken = (
            asks.evolve(text=self.thanks),
            ChangeItems(item=self.wants, amount=-self.count),
            SetOwnSwitch(),
        )
        check = If(
            condition=HasItem(item=self.wants, at_least=self.count),
            then=(*taken, SetQuest(quest=self.quest, stage=DONE), *self.reward.script()),
            otherwise=(asks, SetQuest(quest=self.quest)),
        )
        afterwards = site.page(None, asks.evolve(text="Thank you again."), condition=OwnSwitchIs())
        return tuple(page.evolve(sprite=self.looks) for page in (site.page(None, check), afterwards))


def _sprite_for(project: Project, troop: str) -> str | None:
    """One that has the name of an enemy in it."""
    foes = project.troops[troop].enemies if troop in project.troops else ()
    names = {project.name_of(Kind.ENEMY, foe.enemy) for foe in foes}
    return min((sprite.id for sprite in project.sprites.values() if sprite.name in names), default=None)


def _odds(project: Project, troop: str) -> str:
    try:
        wins = sum(result.outcome == "won" for result in simulate(project, troop, _TRIAL_FIGHTS))
    except CommandError as error:
        return f"It cannot be fought yet: {error}."
    advice = "" if wins else ", so the heroes must grow first"
    return f"The starting party wins {wins} of {_TRIAL_FIGHTS} trial fights{advice}."


class EnemyRecipe(Recipe):
    noun, name, sprite = "an enemy", "Enemy", "Slime"

    troop: TroopRef = Field(default="", title="Fights", description="Who is fought on walking into it.")
    looks: SpriteRef = Field(default="", title="Sprite", description="How it looks on the map.")
    reward: Reward = Field(default=Reward(), description="On top of what the battle itself gives.")

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """The troop with the fewest HP."""
        project = site.project

        def toughness(key: str) -> tuple[int, str]:
            squads = (each for each in project.troops[key].enemies if each.enemy in project.enemies)
            total = sum(each.count * project.enemies[each.enemy].maximum_hp for each in squads)
            return total or MAX_NUMBER, key

        troop = min(site.project.troops, key=toughness, default="") or site.borrow(Kind.TROOP, "Slime")
        looks = _sprite_for(site.project, troop) or site.borrow(Kind.SPRITE, cls.sprite)
        return cls(troop=troop, looks=looks, reward=Reward.suggested(site, uses, "nothing"))

    def following(self, before: Self, project: Project) -> Self:
        fitting = _sprite_for(project, self.troop) if self.troop != before.troop else None
        return self.evolve(looks=fitting or self.looks)

    def unanswered(self) -> str | None:
        return self.reward.unanswered() if self.troop else "Choose who is fought."

    def remark(self, site: BuildContext) -> str:
        if self.reward.gives == "the_ending":
            return f"Beating it wins the game, and nobody can flee. {_odds(site.project, self.troop)}"
        return f"It blocks its cell until it is beaten. {_odds(site.project, self.troop)}"

    def entity_name(self, project: Project) -> str:
        return project.troops[self.troop].label

    def pages(self, site: BuildContext) -> Pages:
        # To flee the last battle badly hurt would leave a small game, which has no inn, unfinishable.
        can_flee = self.reward.gives != "the_ending"
        fight = Fight(troop=self.troop, can_flee=can_flee, won=(SetOwnSwitch(), *self.reward.script()))
        return (
            site.page(None, fight, trigger=Trigger.BUMP).evolve(sprite=self.looks),
            site.page(None, condition=OwnSwitchIs(), solid=False),
        )


class EndingRecipe(Recipe):
    noun, name, sprite = "an ending", "Ending", "Lit brazier"

    looks: SpriteRef | None = Field(default=None, title="Sprite", description="With none it is invisible.")
    heading: Words = Field(default="The End", description="In large letters on the last screen.")
    text: Annotated[Dialogue, Hint.UNSTYLED] = Field(default="", description="Last words or credits.")

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        return cls(looks=site.borrow(Kind.SPRITE, cls.sprite))

    def remark(self, site: BuildContext) -> str:
        return "The game is won when the party walks into it."

    def pages(self, site: BuildContext) -> Pages:
        page = site.page(None, Ending(name=self.heading, text=self.text), trigger=Trigger.BUMP)
        return (page.evolve(sprite=self.looks, solid=self.looks is not None),)
