"""Properties of the ledgers, and of what stays private, over the cast's random play."""

from collections import Counter
from functools import cache

import pytest

from engines.events import PUBLIC
from engines.paigeturne import ENGINE
from engines.paigeturne.ledger import Ledger
from engines.paigeturne.state import Orders
from tests.engines.random_play import copy_of, play_randomly

pytestmark = pytest.mark.parametrize("seed", range(12))


@cache
def game(seed):
    return list(play_randomly(ENGINE, seed))


def ledgers(seed):
    """Each ledger as it was sent, with its seat and the moment of its turn."""
    sent = [
        (event.to, event.note.facts["ledger"], moment)
        for moment in game(seed)
        for event in moment.events
        if event.note.macro == "ledger"
    ]
    assert len(sent) == ENGINE.cast.phases * len(ENGINE.cast.players)
    return sent


def test_each_ledger_adds_up_and_never_goes_below_zero(seed):
    balances = {seat: Counter() for seat in ENGINE.cast.players}
    for seat, ledger, moment in ledgers(seed):
        balance = balances[seat]
        assert Counter(ledger["opening"]) == balance
        for line in ledger["lines"]:
            balance[line["good"]] += line["amount"]
            assert balance[line["good"]] >= 0
        assert Counter(ledger["closing"]) == balance
        assert Counter(ENGINE.view(moment.after, seat)["realm"]["stores"]) == balance


def test_trades_and_gifts_make_and_lose_nothing(seed):
    moved = Counter()
    for _, ledger, moment in ledgers(seed):
        for line in ledger["lines"]:
            if line["why"] in ("trade", "gift"):
                moved[moment.before.turn, line["good"]] += line["amount"]
    assert not any(moved.values())


def test_the_forecast_is_the_ledger_unless_dice_the_gm_or_a_partner_have_a_say(seed):
    compared = 0
    for seat, ledger, moment in ledgers(seed):
        view = ENGINE.view(moment.before, seat)
        reasons = {line["why"] for line in ledger["lines"]}
        if not reasons & {"song", "ruling", "gift"} and not view["orders"]["agreed"]:
            assert view["forecast"] == ledger
            compared += 1
    assert compared


def test_no_view_changes_with_the_secrets_of_another_realm(seed):
    for moment in game(seed)[::10]:
        altered = copy_of(ENGINE, moment.after)
        secret = altered.realms["Bram"]
        secret.ledger, secret.forge = Ledger({"Silver": 99, "Catapults": 1}), {"Doom": 19}
        secret.orders = Orders(offers=secret.orders.offers)
        for unit in secret.units:
            unit.wounds, unit.relics = 2, ["Ring"]
        for audience in PUBLIC, "Ada":
            assert ENGINE.view(altered, audience) == ENGINE.view(moment.after, audience)
        assert ENGINE.grammar(altered, "Ada") == ENGINE.grammar(moment.after, "Ada")
