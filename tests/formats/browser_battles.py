"""A scripted boss fight, put into the sample as it runs in a browser."""

from engine.commands.animations import PlayAnimation
from engine.commands.atmosphere import ChangeWeather
from engine.commands.battles import BringIn, Transform
from engine.commands.dialogue import Say
from engine.commands.stage import Shake, Tint
from engine.model.troops import Squad, Troop, TroopPage

BEGIN = """
from engine.model.enemies import Enemy
from engine.model.troops import Troop
from engine.rules.entities.population import new_game
from engine.session.battles import in_battle

run = game.session.run
look = run.project.settings.battle_look.evolve(view={view!r})
records = Enemy.model_validate_json({enemy!r}), Troop.model_validate_json({troop!r})
run.project = run.project.put(*records).with_settings(battle_look=look)
run.state = in_battle(run.project, new_game(run.project, seed=1), "lair")
"""


def with_a_boss(sample, view):
    """The project, and the Python that has the page play its battle."""
    ids = {each.name: each.id for table in (sample.enemies, sample.animations) for each in table.values()}
    enemy = sample.enemies[ids["Ember drake"]].evolve(id="frost", name="Frost drake", hue=190)
    script = (
        Shake(wait=False),
        Tint(colour="#d0d8ff", seconds=0),
        ChangeWeather(weather="snow", seconds=0),
        Transform(into="frost"),
        BringIn(),
        PlayAnimation(animation=ids["Ice"], on="fighters", wait=False),
        Say(text="Freeze!"),
    )
    troop = Troop(
        id="lair",
        name="Lair",
        enemies=(Squad(enemy=ids["Ember drake"]),),
        hidden=(Squad(enemy=ids["Bat"], count=2),),
        background=next(key for key, each in sample.pictures.items() if each.name == "Meadow"),
        pages=(TroopPage(script=script),),
    )
    look = sample.settings.battle_look.evolve(view=view)
    code = BEGIN.format(view=view, enemy=enemy.model_dump_json(), troop=troop.model_dump_json())
    return sample.put(enemy, troop).with_settings(battle_look=look), code
