"""Going online with iroh. Only `SystemNetwork.load_online` imports this folder."""

import iroh

from netcore.address import Relays, RelayUrl
from netcore.platform.online import diagnosis
from netcore.platform.online.endpoint import IrohEndpoint


class IrohTransport:
    """The `OnlineTransport` of a real machine."""

    open_endpoint = IrohEndpoint
    why_unreachable = staticmethod(diagnosis.why_unreachable)
    why_not_let_in = staticmethod(diagnosis.why_not_let_in)

    def public_relays(self) -> Relays:
        return tuple(map(RelayUrl.parse, iroh.RelayMode.default_mode().relay_map().urls()))
