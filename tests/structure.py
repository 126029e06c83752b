"""The rules on imports and names that import-linter cannot state. `make lint` runs this."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp

PACKAGES = ("netcore", "tui", "website")
CATALOGS = ("netcore.catalog", "tui.games.catalog", "tui.games.listing", "tui.games.boards")
# Each of these has a package for each game.
GAME_FOLDERS = ("netcore.games", "netcore.bots", "netcore.analysis.review", "tui.games")
PURE = ("netcore.node", "netcore.room")
ON_PORTS = ("netcore.client", "netcore.link", "netcore.storage")
# All that they may import from outside the project, directly or not. None of it does I/O for us.
WITHOUT_IO = {
    *("abc", "base64", "bisect", "collections", "contextlib", "contextvars", "copy", "dataclasses"),
    *("datetime", "difflib", "enum", "functools", "hashlib", "html", "io", "ipaddress"),
    *("itertools", "json", "math", "operator", "random", "re", "secrets", "statistics", "struct"),
    *("tomllib", "types", "typing", "unicodedata", "urllib", "zlib", "asyncio"),
    *("confusable_homoglyphs", "cryptography", "msgpack", "nacl", "noise", "spake2", "tomlkit"),
}
# The ways to I/O that need no import, or lie inside a module of that list.
IO_CALLS = {"open", "print", "input", "__import__"}
IO_ATTRIBUTES = {
    *("to_thread", "run_in_executor", "open_connection", "start_server", "create_connection"),
    *("create_server", "create_datagram_endpoint", "create_subprocess_exec", "getaddrinfo"),
    *("create_subprocess_shell", "open_unix_connection", "start_unix_server", "add_reader"),
    *("FileIO", "urlopen", "today"),
}
IO_NAMES = {"io.open", "datetime.now"}
ROOT = Path(__file__).parents[1]
STAND_INS = "website.libraries"  # their names are those of other people's libraries
INTERNALS = "tui.app.internals"


def read_graph():
    """It counts late and typing-only imports too."""
    return grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)


def circles(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        yield f"A circle of imports: {' -> '.join(reversed(error.args[1]))}"


def read_sources():
    """Each module's syntax tree, by its name."""
    paths = (path for top in PACKAGES for path in sorted((ROOT / top).rglob("*.py")))
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_text(encoding="utf-8")
        )
        for path in paths
    }


def game_of_each_module(graph):
    return {
        module: package.rpartition(".")[2]
        for folder in GAME_FOLDERS
        for package in graph.find_children(folder)
        if (inside := graph.find_descendants(package))
        for module in (package, *inside)
    }


def reached_io(graph, sources):
    for package in ON_PORTS:
        reached = graph.find_upstream_modules(package, as_package=True)
        for module in sorted(reached | graph.find_descendants(package)):
            if module in sources:
                for name in _io_names(sources[module]):
                    yield f"{package} reaches I/O: {module} uses {name}; use a port"
            elif module not in WITHOUT_IO:
                chains = graph.find_shortest_chains(package, module)
                yield f"{package} reaches I/O: {' -> '.join(min(chains, key=len))}; use a port"


def _io_names(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if name in IO_CALLS:
                yield name
            case ast.alias(name) if name in IO_ATTRIBUTES or name in IO_CALLS:
                yield name
            case ast.Attribute(attr=name) if name in IO_ATTRIBUTES or ast.unparse(node) in IO_NAMES:
                yield name


def types_defined_twice(graph, sources):
    """A game's own folders may use any name: each game has its own `Phase` and its `Hard` bot."""
    games, homes = game_of_each_module(graph), defaultdict(list)
    for module in sources.keys() - games.keys() - graph.find_descendants(STAND_INS):
        for name in _public_types(sources[module]):
            homes[name].append(module)
    for name, modules in sorted(homes.items()):
        if len(modules) > 1:
            yield f"{name} is defined in {' and '.join(sorted(modules))}; give each its own name"


def _public_types(tree):
    """Classes, and aliases, which are the names in CamelCase."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name) if not name.startswith("_"):
                yield name
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                is_camel_case = name[0].isupper() and not name.isupper()
                if is_camel_case and not (value and ast.unparse(value).startswith("TypeVar(")):
                    yield name


def undocumented_classes(sources):
    for module, tree in sources.items():
        for node in tree.body:
            is_public_class = isinstance(node, ast.ClassDef) and not node.name.startswith("_")
            if is_public_class and not ast.get_docstring(node):
                yield f"{module}.{node.name} has no docstring"


def leaked_games(graph):
    owners = game_of_each_module(graph)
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
    sources = read_sources()
    return [
        *circles(graph),
        *leaked_games(graph),
        *private_textual(graph),
        *loaded_asyncio(pure),
        *reached_io(graph, sources),
        *types_defined_twice(graph, sources),
        *undocumented_classes(sources),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_graph())) or None)
