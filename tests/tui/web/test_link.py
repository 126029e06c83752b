"""The page's side of coming back: a second tab, and a seat whose token is lost."""

from tests.support.phones.phone import LANDSCAPE

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_tabs_do_not_fight_and_a_phone_with_no_token_can_ask_for_its_seat(house):
    host = house.host("host terrible --players 2 --auto easy")
    first = house.phone(host.link).join("Robin")
    first.wait_for("table")
    second = house.tab(first.page.context, host.link)
    second.wait_for("table")
    first.wait_until(lambda: "somewhere else" in first.text, "the newer tab")
    first.page.evaluate(HIDE, False)
    first.pause(300)
    assert len(first.sockets) == len(second.sockets) == 1

    second.page.close()
    private = house.phone(host.link, size=LANDSCAPE)
    private.page.get_by_role("button", name="I am Robin").wait_for()
    private.check()
    private.page.get_by_role("button", name="I am Robin").tap()
    private.wait_until(lambda: "has not let you back in" in private.text, "a script's refusal")
    private.page.get_by_role("button").tap()
    private.page.get_by_role("button", name="No, I am new here").tap()
    private.wait_for("welcome")


def test_a_hidden_page_waits_until_it_is_seen_and_then_says_if_the_host_is_gone(house):
    host = house.host("host boo --players 3 --auto easy")
    phone = house.phone(host.link).join("Robin")
    phone.page.evaluate(
        "() => { const send = WebSocket.prototype.send; WebSocket.prototype.send = function () {"
        " WebSocket.prototype.send = send; this.close(); }; }"
    )
    phone.page.evaluate(f"() => {{ ({HIDE})(false); ({HIDE})(true); }}")
    phone.wait_until(phone.sockets[0].is_closed, "the link to close")
    phone.pause(500)
    assert len(phone.sockets) == 1
    phone.page.evaluate(HIDE, False)
    phone.wait_until(lambda: [m["type"] for m in phone.received].count("admitted") == 2)

    phone.may_lose_link = True
    host.kill()
    phone.wait_until(lambda: "connection is lost" in phone.text, "word of the lost link")
    phone.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
    phone.wait_until(lambda: "The host does not answer" in phone.text, "word of the lost host")
