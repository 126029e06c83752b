"""The rules on imports that import-linter cannot state. `make lint` runs this."""

import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import grimp

CATALOGS = ("netcore.catalog", "tui.games.catalog")
# Each of these has a package for each game.
GAME_FOLDERS = ("netcore.games", "netcore.bots", "netcore.analysis.review", "tui.games")
PURE = ("netcore.node", "netcore.room")
INTERNALS = "tui.app.internals"


def read_graph():
    """It counts late and typing-only imports too."""
    return grimp.build_graph("netcore", "tui", include_external_packages=True, cache_dir=None)


def circles(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        yield f"A circle of imports: {' -> '.join(reversed(error.args[1]))}"


def leaked_games(graph):
    owners = {
        module: package.rpartition(".")[2]
        for folder in GAME_FOLDERS
        for package in graph.find_children(folder)
        if (inside := graph.find_descendants(package))
        for module in (package, *inside)
    }
    for module, game in sorted(owners.items()):
        for importer in sorted(graph.find_modules_that_directly_import(module)):
            if owners.get(importer) != game and importer not in CATALOGS:
                yield f"{importer} imports {module}, but is no part of that game"


def private_textual(graph):
    for module in sorted(graph.find_modules_that_directly_import("textual") - {INTERNALS}):
        for found in graph.get_import_details(importer=module, imported="textual"):
            if "._" in found["line_contents"] or " _" in found["line_contents"]:
                yield f"{module} imports a private part of Textual; that belongs in {INTERNALS}"


def loaded_asyncio(modules):
    """By really importing them, since a library may bring it in."""
    program = f"import sys, {', '.join(modules)}; print('asyncio' in sys.modules)"
    if subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60) != "False\n":
        yield f"Importing {', '.join(modules)} loads asyncio"


def faults(graph):
    pure = sorted(module for package in PURE for module in graph.find_descendants(package))
    return [*circles(graph), *leaked_games(graph), *private_textual(graph), *loaded_asyncio(pure)]


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_graph())) or None)
