"""The rules on messages in the source. `make lint` runs this; give it paths to check only those."""

import ast
import re
import sys
from pathlib import Path
from string import Formatter

from tui.drawing.palette import INKS

ROOT = Path(__file__).parents[1]
WITH_MESSAGES = ("netcore", "tui", "website/app", "website/platform", "website/main.py")
HANDLE_MESSAGES = ("netcore/phrases.py", "tui/language.py", "website/app/wording.py")
# Which arguments of each function are messages. Any before them is a context.
MESSAGES = {
    **dict.fromkeys(("_", "phrase"), slice(0, 1)),
    **dict.fromkeys(("ngettext", "plural"), slice(0, 2)),
    **dict.fromkeys(("pgettext", "phrase_in"), slice(1, 2)),
}
AT_ONCE = {"_", "ngettext", "pgettext", "say"}  # these need the language to have been chosen
# What these are given is for a programmer, or is no prose.
NOT_FOR_PLAYERS = re.compile(
    r"\w*Error|IllegalMove|ExceptionGroup|ThreadPoolExecutor|re\.\w+|TypeVar|cast|sheet"
    r"|derive|digest|hash_to_scalar|check_signature|.*\.(sign|encode|query|query_one)",
    re.DOTALL,
)
STYLE_WORDS = {*INKS, "bold", "reverse", "on", "strike", "underline", "italic", "dim"}
FIXED = "# not translated"  # ends a line whose English is an id, or is read by programs


def places_in(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def faults_in(source):
    lines = source.splitlines()
    for node, fault in _visit(ast.parse(source), in_function=False):
        if not any(FIXED in line for line in lines[node.lineno - 1 : node.end_lineno]):
            yield node.lineno, fault


def _visit(node, in_function):
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.arg() | ast.MatchValue():
            return
        case ast.Assign([ast.Name("CSS" | "DEFAULT_CSS")]):
            return
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            for each in (*node.decorator_list, node.args):
                yield from _visit(each, in_function)
            children, in_function = node.body, True
        case ast.Lambda():
            in_function = True
        case ast.AnnAssign():
            children = [node.value] if node.value else []
        case ast.Call(function) if NOT_FOR_PLAYERS.fullmatch(ast.unparse(function)):
            return
        case ast.Call(ast.Name(name)):
            if name in AT_ONCE and not in_function:
                yield node, f"{name}() runs at import, before the language is chosen; use phrase()"
            if name in MESSAGES:
                yield from ((node, fault) for fault in _faults_of_call(node, MESSAGES[name]))
                children = [*node.args[MESSAGES[name].stop :], *node.keywords]
        case ast.Constant(str(text)) if _is_prose(text):
            yield node, f"{text[:40]!r} is in no message"
        case ast.JoinedStr(parts):
            text = "".join(p.value if isinstance(p, ast.Constant) else "\0" for p in parts)
            if _is_prose(text):
                yield node, f"{ast.unparse(node)[:40]} is in no message"
            children = [part for part in parts if not isinstance(part, ast.Constant)]
    for child in children:
        yield from _visit(child, in_function)


def _faults_of_call(call, which):
    if not all(isinstance(each, ast.Constant) for each in call.args[: which.stop]):
        yield "a message must be a literal, or it cannot be extracted"
        return
    wanted = set().union(*(places_in(each.value) for each in call.args[which]))
    given = {keyword.arg for keyword in call.keywords}
    if which.stop - which.start == 2:
        wanted.discard("count")
    if None not in given and wanted != given:
        yield f"the message's places are {sorted(wanted)}, but it is given {sorted(given)}"


def _is_prose(text):
    words = set(re.findall(r"(?<![\w$-])[A-Za-z]{2,}(?![\w-])", text))
    has_gap = re.search(r"[A-Za-z]{2}[,.:;!?]? [A-Za-z\0]|\0[,.:;!?]? [A-Za-z]{2}", text)
    return bool(has_gap and words - STYLE_WORDS)


def faults(places):
    paths = (p for place in places for p in ([place] if place.is_file() else place.rglob("*.py")))
    for path in sorted(paths):
        if path.relative_to(ROOT).as_posix() not in HANDLE_MESSAGES:
            for line, fault in faults_in(path.read_text(encoding="utf-8")):
                yield f"{path.relative_to(ROOT)}:{line}: {fault}"


if __name__ == "__main__":
    named = [ROOT / place for place in sys.argv[1:] or WITH_MESSAGES]
    sys.exit("\n".join(faults(named)) or None)
