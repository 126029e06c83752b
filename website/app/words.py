"""The words that the site's page needs while Python is not running."""

from tui.language import _


def site_words() -> dict[str, str]:
    """Return each by the name that the page's script knows it by."""
    return {
        "tagline": _("Card games with friends, and no server to trust."),
        "credit": _(
            "Unofficial. Monster Boo was designed by Frederic Moyersoen, and Terrible Monster by "
            "Shun."
        ),
        "downloading": _("Fetching the game. This is needed only once."),
        "starting": _("Waking the monsters…"),
        "cannot_load": _("The game could not be loaded. Check your connection, and try again."),
        "altered": _(
            "What this site has sent is not the game as it was built. Try again in a few minutes, "
            "or tell whoever runs the site."
        ),
        "use_new_version": _("Try the new version"),
        "stopped": _(
            "monsterboo stopped on a fault of its own. Any seat that you had is kept; try again."
        ),
        "reload": _("Try again"),
        "other_tab": _("monsterboo is open in another tab or window, and runs in only one."),
        "use_this_tab": _("Play here instead"),
        "storage_refused": _(
            "This browser does not let the site store anything, so your seat could not be kept. "
            "Allow cookies and site data for it, or leave private browsing, and try again."
        ),
        "storage_full": _(
            "This browser's storage is full. All that was saved is still there; free some space "
            "on this device, and try again."
        ),
        "needs_https": _("This page works only over https. Ask for a link that begins with that."),
        "lacks": _(
            "This browser lacks the following, which the game needs. Update it, or use another."
        ),
        "drop_on_the_menu": _("To check a log, drop it on the menu."),
        "unreadable_file": _("That cannot be read. Choose a file, and not a folder."),
    }
