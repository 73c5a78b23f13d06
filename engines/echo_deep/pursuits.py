"""A Lord's one pursuit of the day, and the units who help with simple ones."""

from dataclasses import replace

from engines.echo_deep.asking import ask, make_test, suggest
from engines.echo_deep.day import Day
from engines.echo_deep.rolls import Roll, roll_for
from engines.echo_deep.state import Lord, Pursuit, Task
from engines.events import Note, Refused
from engines.rulings import Question, Ruling
from parsers.orders.order import Order

SUGGESTED_PROGRESS = 6
SIMPLE_WORK = ("build", "dig", "fortify", "mine", "harvest")


def pursue(day: Day, lord: Lord) -> None:
    person = day.state.person_of(lord.seat)
    in_hand = "" if person.full_name in day.raising else lord.pursuing
    if in_hand and all(pursuit.words != in_hand for pursuit in lord.pursuits):
        _begin(day, lord, Pursuit(in_hand, person.zone))
    for pursuit in list(lord.pursuits):
        work = _help(day, lord, pursuit)
        if pursuit.words == in_hand:
            roll = roll_for(day, person, "pursuit")
            work.insert(0, (person.name, roll, 2 if roll.passed else 1))
            day.busy.add(person.full_name)
        if work:
            pursuit.progress += sum(gain for _, _, gain in work)
            day.tell(lord.seat, "pursued", pursuit=replace(pursuit), work=work)
        if pursuit.progress >= pursuit.needed:
            _finish(day, lord, pursuit)
    _dismiss_idle_helpers(day, lord)


def _begin(day: Day, lord: Lord, pursuit: Pursuit) -> None:
    forces = [figure.full_name for figure in day.state.forces(lord.seat) if figure.task is Task.HELP]
    effects = [Order("needs", {"progress": SUGGESTED_PROGRESS})]
    if pursuit.words.startswith(SIMPLE_WORK):
        effects.append(Order("simple"))
    zone = day.state.zones[pursuit.zone]
    note = Note("ask_pursuit", lord=lord, words=pursuit.words, zone=zone, helpers=forces)
    lord.pursuits.append(pursuit)
    question = Question(f"begin {lord.seat} {pursuit.words}", note, Ruling(effects=tuple(effects)))
    terms = {term.verb: term for term in ask(day, question, [lord.seat], kept=("needs", "simple", "deny"))}
    if "deny" in terms:
        day.tell(lord.seat, "pursuit_denied", words=pursuit.words)
        _drop(lord, pursuit)
    elif "needs" in terms and terms["needs"].number("progress") >= 0:
        pursuit.needed, pursuit.simple = terms["needs"].number("progress"), "simple" in terms
    else:
        raise Refused("pursuit_needs_progress")


def _help(day: Day, lord: Lord, pursuit: Pursuit) -> list[tuple[str, Roll | None, int]]:
    """What each who helps adds: their name, their roll if they needed one, and the gain."""
    work: list[tuple[str, Roll | None, int]] = []
    for figure in day.state.forces(lord.seat):
        if figure.task is not Task.HELP or figure.orders.commands[0].words != pursuit.words:
            continue
        if not pursuit.simple or figure.zone != pursuit.zone:
            figure.orders.commands.pop(0)
            day.tell(lord.seat, "cannot_help", name=figure.name, pursuit=replace(pursuit))
        elif figure.full_name not in day.busy and day.state.can_act(figure):
            day.busy.add(figure.full_name)
            roll = None if pursuit.words in figure.skills else make_test(day, figure, "help")
            work.append((figure.name, roll, 1 if roll is None or roll.passed else 0))
    return work


def _finish(day: Day, lord: Lord, pursuit: Pursuit) -> None:
    _drop(lord, pursuit)
    note = Note("ask_finished", lord=lord, pursuit=pursuit)
    narration = Note("finished_narration", words=pursuit.words)
    boon = suggest("modify", day.state.person_of(lord.seat), bonus=1, days=3)
    question = Question(f"finish {lord.seat} {pursuit.words}", note, Ruling(effects=boon), narration)
    ask(day, question, [lord.seat])


def _drop(lord: Lord, pursuit: Pursuit) -> None:
    lord.pursuits.remove(pursuit)
    if lord.pursuing == pursuit.words:
        lord.pursuing = ""


def _dismiss_idle_helpers(day: Day, lord: Lord) -> None:
    """Their pursuit is finished or denied, or the Lord took up another before it was begun."""
    alive = [lord.pursuing, *(pursuit.words for pursuit in lord.pursuits)]
    for figure in day.state.forces(lord.seat):
        if figure.task is Task.HELP and figure.orders.commands[0].words not in alive:
            figure.orders.commands.pop(0)
