"""Commands that hand the player over to another screen: battles, shops, inns and saving."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_for_the_player
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import AltersMembers, ChangesGold, Effects, Fights, Trades
from engine.commands.endings import GameOver
from engine.commands.exits import Exit, Exits, Flow
from engine.commands.fields import amount_words
from engine.commands.flow import Wait
from engine.commands.members import FullHeal
from engine.commands.sound import PlaySound
from engine.commands.stage import Fade
from engine.model.battle_rules import BattleOpening
from engine.model.fields import GivenItem, Hint, Kind, PortraitRef, Ref, TroopRef, Words, only_if
from engine.model.formulas.fields import NumberOrFormula, NumberWithin
from engine.model.frozen import Record
from engine.model.project import Project
from engine.model.scripts import Script
from engine.model.tagged import register
from engine.state.battle import Battle, battle_stream
from engine.state.battle_backgrounds import battle_background_for
from engine.state.belongings import add_gold, take_off_what_no_longer_fits
from engine.state.fighters import member_as_fighter
from engine.state.line_ups import foes_by_place
from engine.state.members import fighting_members, revived
from engine.state.screens import Menu, Prompt
from engine.state.slots import newest_row


@register
class Fight(EventCommand):
    """Starts a battle, and goes on by how it ended."""

    kind, title, group = "battle", "Battle", "Scene"
    icon = "mdi6.sword-cross"
    asks = open_ended = True
    declared_wait = waits_for_the_player
    also = "fight boss processing"

    troop: TroopRef = Field(default="", description="Who is fought.")
    can_flee: bool = Field(default=True, description="The player may try to get away.")
    can_lose: bool = Field(
        default=False, description="After a defeat the game goes on, with 1 HP each. Otherwise it is over."
    )
    background: (
        Annotated[str, Ref(Kind.PICTURE, none_means="The troop's or the map's", roles=("background",))] | None
    ) = Field(default=None, description="In place of the troop's or the map's.")
    opening: Annotated[BattleOpening, Hint.RARE] = Field(
        default="even",
        description="A first strike gives the party the first round, and an ambush the enemies. "
        "By chance is as in a random battle.",
    )
    won: Script = Field(default=(), title="If won", description="Runs after a victory.")
    fled: Annotated[Script, only_if("can_flee", True)] = Field(
        default=(), title="If fled", description="Runs after an escape."
    )
    lost: Annotated[Script, only_if("can_lose", True)] = Field(
        default=(), title="If lost", description="Runs after a defeat."
    )

    def summary(self, project: Project) -> str:
        return f"Fight {project.name_of(Kind.TROOP, self.troop)}"

    def declared_effects(self) -> Effects:
        return (Fights(self.troop),)

    def control_flow(self) -> Exits:
        return tuple(Exit(Flow.BLOCK, key) for key in self.blocks())

    def run(self, context: ScriptContext) -> None:
        battle = self.line_up(context)
        context.open(battle=battle)
        context.transaction.seats.play_sound(context.seat, context.project.settings.sounds.encounter)

    def line_up(self, context: ScriptContext) -> Battle:
        """The battle before its first round. Raises CommandError if there is nobody to meet or to fight."""
        context.require(Kind.TROOP, self.troop)
        project, party, voice = context.project, context.party, context.voice
        troop, game_map = project.troops[self.troop], project.maps.get(party.map_id)
        whole = foes_by_place(project, voice, troop)
        foes = {place: foe for place, foe in whole.items() if not troop.hides(place)}
        if not (whole or troop.pages):
            raise CommandError(f"the troop “{troop.name}” has no enemies")
        if not party.members:
            raise CommandError("the party has no members to fight")
        scenery = context.transaction.globals.scenery
        maps_background = battle_background_for(project, scenery, game_map, party) if game_map else None
        return Battle(
            troop=troop.id,
            fighters=(
                *(member_as_fighter(project, voice, member) for member in fighting_members(project, party)),
                *foes.values(),
            ),
            dice=context.transaction.roll(battle_stream(troop.id), 1 << 62),
            items=party.items,
            can_flee=self.can_flee,
            background=self.background or troop.background or maps_background,
            began=context.transaction.tick,
            places=() if list(foes) == list(range(len(foes))) else tuple(foes),
            order=project.settings.battle_order,
            opening=self.opening,
        )

    def resume(self, context: ScriptContext, answer: int | str | None) -> Next:
        fought = context.transaction.seats[context.seat].battles_fought
        counted = fought.set(str(answer), fought.get(str(answer), 0) + 1)
        context.transaction.seats.change(context.seat, battles_fought=counted)
        if answer != "lost":
            return self.blocks().get(str(answer))
        if not self.can_lose:
            return (GameOver(),)
        members = tuple(revived(context.project, member) for member in context.party.members)
        context.transaction.change(context.party, members=members)
        take_off_what_no_longer_fits(context.transaction, context.seat)
        return self.lost


_Price = Annotated[NumberOrFormula, NumberWithin(ge=0)]


class OwnPrice(Record):
    item: GivenItem = Field(default="", description="It is for sale, whether or not it is among the goods.")
    price: _Price = Field(default=10, description="What it costs in this shop.")


def _charges(price: int | str) -> ChangesGold:
    return ChangesGold(0, price_varies=True) if isinstance(price, str) else ChangesGold(price)


@register
class Shop(EventCommand):
    """Lets the player buy and sell, at the prices in the database or at its own."""

    kind, title, group = "shop", "Shop", "Scene"
    icon = "mdi6.storefront-outline"
    asks = True
    declared_wait = waits_for_the_player
    also = "store buy sell merchant processing"

    goods: tuple[GivenItem, ...] = Field(default=(), description="What is for sale.")
    buys: bool = Field(default=True, title="Buys too", description="The player can sell here, at half price.")
    prices: tuple[OwnPrice, ...] = Field(
        default=(), title="Own prices", description="For goods that cost more or less here."
    )

    @property
    def on_sale(self) -> tuple[str, ...]:
        """Its goods, and then whatever else has a price of its own."""
        return (*self.goods, *dict.fromkeys(each.item for each in self.prices if each.item not in self.goods))

    def summary(self, project: Project) -> str:
        goods = ", ".join(project.name_of(Kind.ITEM, item) for item in self.on_sale)
        return f"Shop: {goods or 'nothing for sale'}"

    def declared_effects(self) -> Effects:
        return (
            ChangesGold(),
            Trades(self.on_sale, self.buys),
            *(_charges(each.price) for each in self.prices),
        )

    def run(self, context: ScriptContext) -> None:
        # The cursor is on Leave, so that pressing on through a greeting buys nothing.
        context.open(
            menus=(
                Menu(
                    "shop", self.on_sale, (int(self.buys), *self._own_prices(context)), cursor=1 + self.buys
                ),
            )
        )

    def _own_prices(self, context: ScriptContext) -> list[int]:
        own = {each.item: max(0, context.number(each.price)) for each in self.prices}
        return [own.get(key, -1) for key in self.on_sale] if own else []


@register
class Inn(EventCommand):
    """Offers a night's rest, which heals the party fully."""

    kind, title, group = "inn", "Inn", "Scene"
    icon = "mdi6.bed-outline"
    asks = True
    declared_wait = waits_for_the_player
    also = "sleep rest stay"

    price: _Price = Field(default=10, description="For the whole party.")
    speaker: Words = Field(default="", description="A name to show above the offer.")
    portrait: PortraitRef | None = Field(default=None, description="A face to show beside it.")

    def summary(self, project: Project) -> str:
        return f"Inn, for {amount_words(project, self.price, None)} gold" if self.price else "Inn, for free"

    def declared_effects(self) -> Effects:
        return (_charges(self.price), AltersMembers())

    def offered_answers(self, context: ScriptContext) -> tuple[int, ...]:
        return (1, 0)

    def run(self, context: ScriptContext) -> None:
        voice, price = context.voice, max(0, context.number(self.price))
        offer = voice.term("inn_offer" if price else "inn_free", price=voice.money(price))
        # A price that was worked out comes back in the answer, so that it is the one that was offered.
        yes = 1 + price if isinstance(self.price, str) else 1
        choices = Menu("choices", (voice.term("yes"), voice.term("no")), (yes, 0))
        # What costs gold starts on No, so that pressing on through a greeting does not buy it.
        prompt = self._says(context, offer, replace(choices, cursor=int(price > 0)))
        context.open(prompt=prompt)

    def resume(self, context: ScriptContext, answer: int | str | None) -> Next:
        if not answer:
            return None
        price = int(answer) - 1 if isinstance(self.price, str) else self.price
        if context.party.gold < price:
            context.open(prompt=self._says(context, context.voice.term("too_poor")))
            return None
        add_gold(context.transaction, context.seat, -price)
        tune = context.project.settings.sounds.rest
        night = (PlaySound(sound=tune),) if tune in context.project.sounds and tune else ()
        return (Fade(way="out"), *night, FullHeal(), Wait(seconds=1), Fade(way="in"))

    def _says(self, context: ScriptContext, text: str, then: Menu | None = None) -> Prompt:
        prompt = context.voice.prompt(context.source, text, self.speaker, self.portrait, then, final=True)
        return replace(prompt, shows_gold=self.price != 0)


@register
class Save(EventCommand):
    """Lets the player save the game in a slot."""

    kind, title, group = "save", "Save", "Scene"
    icon = "mdi6.content-save-outline"
    declared_effects = no_effects
    asks = True
    declared_wait = waits_for_the_player
    also = "point game open screen"

    def summary(self, project: Project) -> str:
        return "Offer to save the game"

    def run(self, context: ScriptContext) -> None:
        cursor = newest_row(context.transaction.globals.slots, "save")
        context.open(menus=(Menu("save", cursor=cursor),))
