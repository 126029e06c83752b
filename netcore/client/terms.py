"""The terms of a table, made complete before they go into a charter."""

from dataclasses import replace

from netcore.catalog import GAMES
from netcore.codec import decode, encode
from netcore.table.terms import Terms


def in_full(terms: Terms) -> Terms:
    """Return the terms with every option, and as another player would read them."""
    terms = replace(terms, options=GAMES[terms.game].with_defaults(terms.options))
    return Terms.read(decode(encode(terms.wire())))
