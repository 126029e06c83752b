"""What a session is busy with, before there is a room or a card to show."""

from netcore.address import Relays, relay_hosts
from netcore.client.scenes import DealStage, Errand, Scope, Waiting
from tui.language import _


def waiting_in_words(scene: Waiting) -> str:
    match scene.errand:
        case Errand.CALLING if scene.address:
            return _("Calling the room at {address}...", address=str(scene.address))
        case Errand.CALLING:
            return _("Calling the room online...")
        case Errand.REMATCH:
            return _("Waiting for the host to start the rematch...")
    return _("Setting the table...")


def stage_in_words(stage: DealStage) -> str:
    return {
        DealStage.SEATING: _("Taking seats"),
        DealStage.SHUFFLING: _("Shuffling"),
        DealStage.DEALING: _("Dealing"),
    }[stage]


def online_notice(relays: Relays) -> str:
    """Say what going online means, to someone who has yet to do it or has just done so."""
    if not relays:
        return _("Uses iroh's relays, asks your router for a port; players see your address.")
    return _(
        "Uses {relays}, asks your router for a port; players see your address.",
        relays=relay_hosts(relays),
    )


def scope_in_words(scope: Scope | str) -> str:
    """Say where an invite works. A str is the name of a network interface."""
    known: dict[Scope | str, str] = {
        Scope.THIS_MACHINE: _("this machine only"),
        Scope.THIS_NETWORK: _("this network"),
        Scope.BY_RELAY: _("anywhere, by relay"),
        Scope.AS_ADVERTISED: _("the address you gave"),
    }
    return known.get(scope, str(scope))
