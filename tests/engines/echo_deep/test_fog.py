"""What a Lord is told does not depend on zones that they have not seen."""

from functools import cache
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from engines.contract import Submission
from engines.echo_deep import ENGINE
from engines.echo_deep.state import DENIZENS, State
from engines.events import GM, PUBLIC
from engines.rulings import Rulings
from pbp.cli.play import play
from pbp.texts import Texts
from tests.engines.random_play import dice_for, play_randomly

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "echo-deep"
VOICE = Texts().game(ENGINE)


@cache
def played(seed):
    return list(play_randomly(ENGINE, seed))


def renamed(thing, shape, zones):
    text = msgspec.json.encode(thing).decode()
    for number, zone in enumerate(zones):
        text = text.replace(f'"{zone}"', f'"Elsewhere {number}"')
    return msgspec.json.decode(text, type=shape)


def twin_world(state, seat, unseen, unvisited):
    """The same game but for the unseen zones, short of changes that would alter another Lord's day."""
    twin = renamed(state, State, unseen)
    twin.lords[seat].sheet = state.lords[seat].sheet
    for number, name in enumerate(unseen):
        zone = twin.zones[f"Elsewhere {number}"]
        zone.resource, zone.hazard = "cheese", zone.hazard and "mice"
        zone.desires = [] if zone.desires else [seat]
        if name in unvisited:
            zone.ritual_site, zone.bodies = not zone.ritual_site, 3
            twin.add_unit(DENIZENS, "Moles", zone.name)
    return twin


def heard(events, seat):
    return [VOICE.say(event.note) for event in events if event.to in (seat, PUBLIC)]


@pytest.mark.parametrize("seat", ENGINE.cast.players)
@pytest.mark.parametrize("seed", range(4))
def test_a_lords_mail_grammar_and_map_do_not_change_with_zones_that_they_have_not_seen(seed, seat):
    start, *moments = played(seed)
    last = moments[-1].after
    unseen = [zone for zone in last.zones if zone not in last.lords[seat].known]
    unvisited = [zone for zone in unseen if not any(zone in lord.known for lord in last.lords.values())]
    assert unseen
    twin = twin_world(start.after, seat, unseen, unvisited)
    for moment in moments:
        if moment.submission:
            step = ENGINE.submit(twin, renamed(moment.submission, Submission, unseen))
        else:
            step = ENGINE.resolve(twin, dice_for(seed).for_phase(twin.day), Rulings())
        twin = step.state
        assert heard(step.events, seat) == heard(moment.events, seat)
        assert ENGINE.view(twin, seat) == ENGINE.view(moment.after, seat)
        assert ENGINE.grammar(twin, seat) == ENGINE.grammar(moment.after, seat)
    assert ENGINE.view(twin, GM) != ENGINE.view(last, GM)
    if seed == 0:
        assert ENGINE.picture(ENGINE.view(twin, seat)) == ENGINE.picture(ENGINE.view(last, seat))


@pytest.mark.parametrize("seed", range(4))
def test_no_unseen_zone_is_named_to_a_lord_or_in_public(seed):
    for moment in played(seed):
        for seat, lord in moment.after.lords.items():
            views = ENGINE.view(moment.after, seat)["lord"]["known"], ENGINE.view(moment.after, PUBLIC)
            shown = repr([heard(moment.events, seat), ENGINE.grammar(moment.after, seat), views])
            assert [zone for zone in moment.after.zones if zone not in lord.known and zone in shown] == []


def test_naming_an_unknown_zone_gets_the_same_answer_whether_or_not_it_exists(tmp_path):
    sheets = (SCENARIOS / "sheets.inc").read_text().replace("ring.toml", str(SCENARIOS / "ring.toml"))
    orders = "deadline\ngm agrees\nAda mails: Grik goes to the Fen\nAda mails: Vex attacks the Fen\n"
    printed = []
    for name in ("Fen", "Crypt"):
        path = tmp_path / "game.txt"
        path.write_text(f"game echo-deep\nscenario fog\n{sheets.replace('Fen', name)}{orders}")
        result = CliRunner().invoke(play, [str(path), "--as", "Ada"])
        assert result.exit_code == 0
        printed.append(result.output)
    assert '"Fen"' in printed[0]
    assert printed[0] == printed[1]


def test_the_gm_has_a_whole_map_and_the_public_has_none():
    state = played(0)[0].after
    assert ENGINE.picture(ENGINE.view(state, GM)).startswith(b"\x89PNG")
    assert ENGINE.picture(ENGINE.view(state, PUBLIC)) is None


def seen_by_ada(folder, bos_domain, orders):
    sheets = (SCENARIOS / "sheets.inc").read_text().replace("ring.toml", str(SCENARIOS / "ring.toml"))
    path = folder / "game.txt"
    path.write_text(f"game echo-deep\nscenario fog\n{sheets.replace('Tower', bos_domain)}{orders}")
    result = CliRunner().invoke(play, [str(path), "--as", "Ada"])
    assert result.exit_code == 0, result.output
    return result.output


def test_a_lord_cannot_tell_that_another_domain_has_the_name_of_theirs(tmp_path):
    orders = (
        "dice event1 zone = 1\ndice event1 kind = 1\ndeadline\ngm agrees\n"
        "Ada mails: Grik takes the east tunnel, then goes to the Pit\nAda mails: Vex goes to the Pit\n"
        'deadline\ngm agrees\nAda mails: status\nexpect Ada told "adventurers have come to Pit"\n'
    )
    assert seen_by_ada(tmp_path, "Pit", orders) == seen_by_ada(tmp_path, "Tower", orders)


def test_a_lord_who_finds_the_namesake_of_their_domain_can_tell_the_two_apart(tmp_path):
    orders = (
        "deadline\ngm agrees\ngm decrees: [move Morgath to Bo's Pit]\n"
        'Ada mails: status\nexpect Ada told "In Bo\'s Pit"\nexpect Ada told "In Pit"\n'
    )
    assert "Ada's Pit" not in seen_by_ada(tmp_path, "Pit", orders)
