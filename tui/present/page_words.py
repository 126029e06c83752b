"""The words that the web page needs apart from any presentation, such as when its link is lost."""

from tui.language import _, pgettext


def page_words() -> dict[str, str]:
    """Return each by the name that the page's script knows it by."""
    return {
        # The link
        "connecting": _("Knocking at the door…"),
        "link_lost": _("The connection is lost. Trying again…"),
        "host_lost": _(
            "The host does not answer. Check your Wi-Fi, or ask them for a new code. Still trying…"
        ),
        "try_again": _("Connect again"),
        "needs_scripts": _("This page needs a browser of 2023 or later, with scripts allowed."),
        # Every screen
        "more": _("More"),
        "close": pgettext("button", "Close"),
        "send": pgettext("button", "Send"),
        "chat": _("Chat"),
        "hidden_card": _("A hidden card"),
        # The room, the result and the review
        "taken": _("Someone in the room has that one. Pick another."),
        "ready": pgettext("tag", "ready"),
        "rules": _("Rules"),
        "keys": _("What the keys do"),
        "chances": _("Chance of winning"),
        "turning_points": _("Turning points"),
        # A table
        "table": _("The table"),
        "story": _("The game so far"),
        "notices": _("Notices"),
        "pass": pgettext("button", "pass"),
        "to_the_table": _("Back to the table"),
        "to_the_room": _("Back to the room"),
        "choice_before": _("The choice before"),
        "choice_after": _("The choice after"),
        # Translators: for a screen reader, between a card's name and those of some piles.
        "true_on": _("is true on:"),
        "taunts": _("Taunts"),
        "unread_chat": _("Chat, with new messages"),
        # The duel
        #
        # A replay
        "caption": _("What has just happened"),
        "whose_view": _("Whose view"),
        "moment": pgettext("slider of a replay", "Moment"),
        "play": pgettext("button of a replay", "Play"),
        "pause": pgettext("button of a replay", "Pause"),
        # Translators: on a small button: two words of at most 9 letters each.
        "next_bluff": _("Next bluff"),
        "step_back": _("Step back"),
        "step_forward": _("Step forward"),
    }
