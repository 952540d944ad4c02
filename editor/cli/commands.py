"""The subcommands. Each imports what it needs when it runs, so that none pays for another's libraries."""

import gc
import json
import math
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from editor.cli import editing
from editor.cli.loading import load, load_with_damage, map_called
from editor.formats.catalogue import EXPORTERS, MAP_SOURCES, SHIPPERS
from engine.model.fields import Kind
from engine.model.references import targets
from engine.model.wording import counted
from engine.player.system import require_drawing
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError

if TYPE_CHECKING:
    from editor.analysis.checks.problem import Problem
    from engine.model.project import Project

app = typer.Typer(
    help="Build tile-based role-playing games. With a folder or no argument, opens the editor.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

ProjectPath = Annotated[
    Path, typer.Argument(metavar="PROJECT", help="A project, a bundle or a folder of Tiled maps.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="Where to write.")]
_MAP_HELP = "A map's id, or its name if no other has it."
_ENCODING_HELP = "The code page of CSV files that are not UTF-8: cp1250."
_UPDATE_HELP = "Update maps of the same name, or none. By default, those from the very same files are."
_TARGET_HELP = "A bundle and an xlsx workbook are one file; the others fill a folder."
_FORCE_HELP = "Export a game with errors, and replace changed files."


@app.command("edit", hidden=True)
def edit(project: Annotated[Path | None, typer.Argument()] = None) -> None:
    raise typer.Exit(editing.edit(project))


@app.command("new")
def new(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    empty: Annotated[bool, typer.Option("--empty", help="Begin with one unpainted map.")] = False,
) -> None:
    """Make a small starter game in a new or empty folder."""
    from editor.document.document import Document
    from editor.shipped_projects import blank_project, starter_project

    make, what = (blank_project, "an empty project") if empty else (starter_project, "a starter game")
    Document(make(folder.resolve().name)).save(folder)
    print(f"Made {what} in {folder}")


_PASSED_ON = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


@app.command("play", context_settings=_PASSED_ON)
def play(context: typer.Context) -> None:
    """Play a project or a bundle without the editor, host it, or join a hosted game."""
    from engine.player import launch

    raise typer.Exit(launch.main(context.args, "tilewright play", load))


@app.command("info")
def info(project: ProjectPath, as_json: AsJson = False) -> None:
    """List a project's maps and tilesets."""
    game = load(project)
    maps = sorted(game.maps.values(), key=lambda game_map: (game_map.name, game_map.id))
    tilesets = sorted(game.tilesets.values(), key=lambda tileset: (tileset.name, tileset.id))
    if as_json:
        listing = {
            "name": game.settings.name,
            "maps": [{"id": m.id, "name": m.name, "width": m.width, "height": m.height} for m in maps],
            "tilesets": [{"id": tileset.id, "name": tileset.name} for tileset in tilesets],
        }
        print(json.dumps(listing, indent=2))
        return
    print(game.settings.name)
    for game_map in maps:
        print(f"  map      {game_map.id}  {game_map.name}  {game_map.width}x{game_map.height}")
    for tileset in tilesets:
        print(f"  tileset  {tileset.id}  {tileset.name}")


@app.command("render")
def render(
    project: ProjectPath,
    map_id: Annotated[str, typer.Argument(metavar="MAP_ID", help=_MAP_HELP)],
    output: Output,
    tiles_only: Annotated[bool, typer.Option("--tiles-only", help="Leave out all but tile layers.")] = False,
    scale: Annotated[float, typer.Option(help="Picture pixels for each of the map's.")] = 1,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that has been changed.")] = False,
) -> None:
    """Draw a map as a PNG."""
    if not (math.isfinite(scale) and 1e-4 <= scale <= 1000):
        raise typer.BadParameter("it must be between 0.0001 and 1000", param_hint="--scale")
    if output.suffix.lower() not in ("", ".png"):
        raise FileError(output, "the picture is a PNG, so its name should end in .png")
    game = load(project)
    game_map = map_called(game, map_id, project)
    require_drawing()
    from editor.formats.output import write_output
    from editor.render.picture import render_map
    from editor.render.png import encode_png

    try:
        image = render_map(game, game_map, scale, tiles_only)
    except ValueError as error:
        raise FileError(output, f"{error}; choose a smaller --scale") from None
    write_output({output: encode_png(image)}, force)
    tilesets = (game.tilesets[key] for key in game_map.tilesets if key in game.tilesets)
    for path in sorted({path for each in tilesets for path in targets(each, Kind.ASSET)} - set(game.assets)):
        print(f"{path} is missing, so its tiles are not drawn as they should be.", file=sys.stderr)


def _unseen_dialogue(game: "Project") -> "list[Problem]":
    from editor.analysis.progression.unseen import unseen_dialogue
    from editor.analysis.progression.unseen_problems import unseen_problems
    from editor.cli.progress import progress_bar

    with progress_bar() as progress:
        unseen = unseen_dialogue(game, progress=progress)
    if unseen.unjudged:
        print(
            f"The prover cannot tell whether {counted(unseen.unjudged, 'line')} can be seen.", file=sys.stderr
        )
    return list(unseen_problems(game, unseen.found))


@app.command("check")
def check(
    project: ProjectPath,
    as_json: AsJson = False,
    dismissed: Annotated[bool, typer.Option("--dismissed", help="List the dismissed warnings too.")] = False,
    dialogue: Annotated[
        bool, typer.Option("--dialogue", help="Have the prover look for lines that nobody can see.")
    ] = False,
) -> None:
    """List the game's errors and warnings. Exits with 1 if there is an error."""
    with collector_paused():
        from editor.analysis.checks import examine
        from editor.analysis.checks.dismissing import sift

        game, unread = load_with_damage(project)
        problems, hidden, _ = examine(game)
    if dialogue:
        problems, hidden, _ = sift(game, (*problems, *hidden, *_unseen_dialogue(game)))
    if as_json:
        lists = {"problems": problems, "dismissed": hidden} if dismissed else {"problems": problems}
        print(json.dumps({name: [p.as_json() for p in found] for name, found in lists.items()}, indent=2))
    else:
        print("\n".join(map(str, problems)) or f"No {'other ' if unread else ''}problems.")
        if dismissed and hidden:
            print("Dismissed:", *hidden, sep="\n")
        elif hidden:
            print(f"{len(hidden)} dismissed; --dismissed lists {'them' if hidden[1:] else 'it'}.")
    raise typer.Exit(int(bool(unread) or any(problem.is_error for problem in problems)))


@app.command("test")
def test(project: ProjectPath) -> None:
    """Replay the recorded playtests. Exits with 1 if one fails."""
    from engine.session.replay.replayer import replay

    game, failed = load(project), 0
    for recording in sorted(game.playtests.values(), key=lambda each: (each.name, each.id)):
        result = replay(game, recording)
        failed += not result.passed
        verdict = "passed" if result.passed else "FAILED"
        print(f"{verdict}  {recording.label}", *result.report, sep="\n  ", flush=True)
    total = len(game.playtests)
    print(f"{total - failed} of {total} passed." if total else "The project has no recorded playtests.")
    raise typer.Exit(int(failed > 0))


@app.command("prove")
def prove(
    project: ProjectPath,
    as_json: AsJson = False,
    seconds: Annotated[float, typer.Option(min=0, max=1e6, help="How long the search may take.")] = 60,
) -> None:
    """Find out whether the game can always be finished. Exits with 1 if not, and 3 if it is unknown."""
    from editor.analysis.prover import proof
    from editor.cli.progress import progress_bar

    if math.isnan(seconds):
        raise typer.BadParameter("it must be a number", param_hint="--seconds")
    game = load(project)
    with progress_bar() as progress:
        found = proof.prove(game, seconds, progress)
    print(json.dumps(found.as_json(), indent=2) if as_json else found)
    raise typer.Exit({"finishable": 0, "unknown": 3}.get(found.verdict, 1))


@app.command("balance")
def balance(
    project: ProjectPath,
    as_json: AsJson = False,
    runs: Annotated[int, typer.Option(min=2, max=1000, help="How often each player plays the game.")] = 8,
    seed: Annotated[int, typer.Option(min=0, max=10**9, help="Another number gives other dice.")] = 0,
    seconds: Annotated[float, typer.Option(min=0, max=1e6, help="How long the prover may search.")] = 60,
) -> None:
    """Play the game with real battles, as a hasty, an ordinary and a thorough player.

    Exits with 1 if an ordinary player cannot finish it, and 3 if no way to an ending is known.
    """
    from editor.analysis.balance import measuring
    from editor.cli.progress import progress_bar

    if math.isnan(seconds):
        raise typer.BadParameter("it must be a number", param_hint="--seconds")
    game = load(project)
    with progress_bar() as progress:
        report = measuring.balance(game, seconds, runs, seed, progress)
    print(json.dumps(report.as_json(), indent=2) if as_json else report)
    raise typer.Exit({"measured": 0, "problems": 1, "unknown": 3}[report.verdict])


@app.command("merge")
def merge(
    base: Annotated[Path, typer.Argument(metavar="BASE")],
    ours: Annotated[Path, typer.Argument(metavar="OURS")],
    theirs: Annotated[Path, typer.Argument(metavar="THEIRS")],
    path: Annotated[str, typer.Option(help="The file's path in the repository, which git gives as %P.")] = "",
) -> None:
    """Merge three versions of a file into OURS, as git's merge driver. Exits with 1 on a conflict."""
    from editor.merging.driver import merge_files

    if conflicts := merge_files(base, ours, theirs, path):
        advice = "Both versions are kept; open the project in Tilewright to choose."
        print(f"{path or ours}: {counted(conflicts, 'conflict')}. {advice}", file=sys.stderr)
    raise typer.Exit(int(conflicts > 0))


@app.command(
    "import",
    help=f"Bring in an RPG Maker MV or MZ game, maps from {MAP_SOURCES}, tables as XLSX or CSV, "
    "and PO translations.",
)
def import_(
    sources: Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")],
    into: Annotated[Path, typer.Option(metavar="PROJECT", help="The project; it is made if it is missing.")],
    as_drawn: Annotated[bool, typer.Option("--as-drawn", help="Guess nothing from names or shapes.")] = False,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help=_ENCODING_HELP)] = None,
    update: Annotated[bool | None, typer.Option("--update/--as-new", help=_UPDATE_HELP)] = None,
) -> None:
    try:
        b"a".decode(encoding or "ascii", "ignore")
    except (LookupError, ValueError):
        raise typer.BadParameter("it is no code page, such as cp1250", param_hint="--encoding") from None
    with collector_paused():
        from editor.cli.importing import import_into
        from editor.formats.importing.again import Updating

        gc.freeze()  # modules last for good, so no collection need look at them again
    updating = {None: Updating.SAME_PLACE, True: Updating.SAME_NAME, False: Updating.NONE}[update]
    raise typer.Exit(import_into(into, sources, as_drawn, encoding, updating))


@app.command("apply-rules")
def apply_rules(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="A project or a folder of Tiled maps.")],
    map_ids: Annotated[list[str] | None, typer.Argument(metavar="[MAP_ID...]", help=_MAP_HELP)] = None,
) -> None:
    """Apply automapping's rule maps to these maps, or to all, and save."""
    with collector_paused():
        from editor.cli import automapping

        raise typer.Exit(automapping.apply_rules(project, map_ids or ()))


Target = StrEnum("Target", [*SHIPPERS, *EXPORTERS])  # type: ignore[misc]  # typer lists and checks its choices


@app.command("export")
def export(
    project: ProjectPath,
    to: Annotated[Target, typer.Option(help=_TARGET_HELP)],
    output: Output,
    force: Annotated[bool, typer.Option("--force", help=_FORCE_HELP)] = False,
) -> None:
    """Write a project in another form."""
    from editor.analysis.checks import errors_in
    from editor.cli.progress import progress_bar
    from editor.formats.exporting import export_folder, file_content, ship
    from editor.formats.output import write_output

    game, _ = load_with_damage(project, keeps_files=to == "tiled")
    if to in EXPORTERS and EXPORTERS[to].suffix:
        write_output({output: file_content(game, to, output)}, force)
    elif to in EXPORTERS:
        for line in export_folder(game, to, output, force=force).lines():
            print(line)
    elif not force and (errors := errors_in(game)):
        print(*errors, "Nothing was exported. Mend these, or add --force.", sep="\n", file=sys.stderr)
        raise typer.Exit(1)
    else:
        with progress_bar() as progress:
            ship(game, to, output, progress, force)
    print(f"Wrote {output}")


@app.command("schema")
def schema() -> None:
    """Print the JSON Schema of a project's files."""
    from engine.storage.schema import project_schema

    print(json.dumps(project_schema(), indent=2))
