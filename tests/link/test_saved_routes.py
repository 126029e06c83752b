from netcore.crypto.signing import Signer
from netcore.link.routes import Routes


def test_the_routes_of_an_online_game_are_read_back_without_being_encoded():
    """As they are at the start of a game, from the seat that has only just been saved."""
    routes = Routes(confined=False, online=(), online_keys={1: Signer(bytes(32)).public})
    assert Routes.read(routes.wire()) == routes
