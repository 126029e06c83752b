"""How a guest's process reaches the room."""

from netcore.address import Address, RelayUrl
from netcore.client import flows
from netcore.link.invite import read_invite
from tui.guests.config import GuestConfig, Purpose


def flow_for(config: GuestConfig) -> flows.Flow:
    if config.purpose is Purpose.RESUME:
        return flows.resume()
    if config.purpose is Purpose.RETURN:
        return flows.reopen(None, flows.Hosting())
    listen = Address.parse(config.listen) if config.listen else None
    relays = None if config.relays is None else tuple(map(RelayUrl.parse, config.relays))
    host_key = bytes.fromhex(config.host_key) or None
    joining = flows.Joining(listen, None, relays is not None, relays, host_key)
    return flows.join(read_invite(config.invite), joining)
