"""`tilewright apply-rules`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from editor.analysis.checks.rule_maps import problem_of
from editor.cli.loading import map_called
from editor.cli.progress import progress_bar
from editor.document.document import Document
from editor.document.edits.record_edits import by_name
from editor.document.tiled_folders import tiled_root
from editor.painting.automapping.applying import automapped
from editor.painting.automapping.in_force import lost_rules
from editor.painting.automapping.lists import RuleListError, rule_maps_in
from engine.model.wording import counted
from engine.storage import plugins
from engine.storage.errors import FileError, explain


def apply_rules(path: Path, names: Sequence[str]) -> int:
    """Exits with 1 if a rule or a file had to be left out, and with 2 if a map's rules could not run."""
    document = _opened(path)
    project, errors = document.project, dict[str, None]()
    maps = [map_called(project, name, path) for name in names] or sorted(
        (each for key, each in project.maps.items() if key not in project.rule_maps), key=by_name
    )
    left_out = dict.fromkeys(str(error) for _, error in sorted(document.damaged.items()))
    changed = []
    with progress_bar() as progress:
        for number, key in enumerate(dict.fromkeys(each.id for each in maps)):
            game_map = project.maps[key]
            progress(game_map.label, number, len(maps))
            try:
                left_out |= {str(problem_of(*each)): None for each in lost_rules(project, game_map)}
                before, project = project, automapped(project, game_map)
            except RuleListError as error:
                errors[f"{path}: {error}"] = None
            except ValueError as error:
                errors[f"{path}: {game_map.label}: {explain(error)[1]}"] = None
            else:
                changed += [game_map.label] * (project is not before)
    for rule_list in project.rule_lists.values() if not maps else ():
        try:
            rule_maps_in(project, rule_list)
        except RuleListError as error:
            errors[f"{path}: {error}"] = None
    if changed:
        document.commit("Apply the rules", project)
        document.save()
    sys.stdout.writelines(f"Changed {name}\n" for name in changed)
    sys.stderr.writelines(f"{line}\n" for line in (*left_out, *errors))
    if not project.rule_lists:
        print("There are no rule maps to apply. Import a rules.txt, or make one in the editor.")
    elif changed or not errors:
        print(f"The rules changed {len(changed)} of {counted(len(maps), 'map')}.")
    return 2 if errors else int(bool(left_out))


def _opened(path: Path) -> Document:
    plugins.installed()
    root = tiled_root(path)
    if root is None:
        if path.is_file() and path.suffix != ".json":
            raise FileError(path, "only a project's folder or a folder of Tiled maps can be changed")
        return Document.open(path, whole=True)
    from editor.formats.tiled.in_place.document import TiledFolderDocument

    document = TiledFolderDocument(root)
    if document.damaged and not document.project.maps:
        raise document.damaged[min(document.damaged)]
    return document
