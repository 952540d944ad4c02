"""Whether a game's plug-ins can run in a browser, which would otherwise show only once it is published."""

import ast
import sys
from collections.abc import Iterator, Mapping

from editor.formats.shipping.web_runtime import WHEELS
from engine.storage.errors import FileError

_NATIVE = (".so", ".pyd", ".dll", ".dylib")


def require_fit_for_browsers(plugins: Mapping[str, bytes], modules: list[str]) -> None:
    """Follows the imports that loading `modules` always makes, through their files. Raises FileError."""
    if native := next((name for name in plugins if name.endswith(_NATIVE)), None):
        raise FileError(native, "a plug-in with compiled code cannot run in a browser")
    packages = {"engine", *sys.stdlib_module_names, *(wheel.partition("-")[0] for wheel in WHEELS)}
    packages |= {path.partition("/")[0].removesuffix(".py") for path in plugins}
    waiting, seen = list(modules), set()
    while waiting:
        module = waiting.pop()
        stem = module.replace(".", "/")
        file = next((path for path in (f"{stem}/__init__.py", f"{stem}.py") if path in plugins), None)
        if "." in module:
            waiting.append(module.rpartition(".")[0])
        if file is None or file in seen:
            continue
        seen.add(file)
        for imported in _imports(file, plugins[file]):
            if (top := imported.partition(".")[0]) not in packages:
                raise FileError(file, f"the plug-in imports {top}, which a game in a browser does not have")
            waiting.append(imported)


def _imports(file: str, source: bytes) -> Iterator[str]:
    """Those in a function, or under `try` or `if`, may be for the editor alone."""
    folders = file.split("/")[:-1]
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError) as error:
        raise FileError(file, f"the plug-in is faulty: {error}") from None
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            above = folders[: len(folders) - statement.level + 1] if statement.level else []
            origin = ".".join(filter(None, (*above, statement.module)))
            yield from (f"{origin}.{alias.name}" for alias in statement.names)
