"""A game's page of rules as a tree, so that the page never has to read markup."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tui.locales import rules_page
from tui.web.frames import RulesNode

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


def rules_tree(game: str) -> tuple[RulesNode, ...]:
    from markdown_it import MarkdownIt  # late, since most guests never open the rules
    from markdown_it.tree import SyntaxTreeNode

    markdown = MarkdownIt("js-default").disable(["link", "image", "autolink"])
    return tuple(_nodes(SyntaxTreeNode(markdown.parse(rules_page(game))).children))


def _nodes(nodes: Iterable["SyntaxTreeNode"]) -> Iterator[RulesNode]:
    for node in nodes:
        if node.type == "softbreak":
            yield RulesNode(text=" ")
        elif node.type == "inline" or node.hidden:
            yield from _nodes(node.children)
        else:
            yield RulesNode(node.tag, node.content, tuple(_nodes(node.children)))
