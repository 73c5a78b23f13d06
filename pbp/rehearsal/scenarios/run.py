"""Plays a scenario's lines, and checks what they expect."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from parsers.limits import Unreadable
from parsers.settings import unknown
from pbp.files import read_text
from pbp.problem import Problem
from pbp.referee.gm.powers.orders import decree
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.gm.powers.seats import remove_player
from pbp.referee.intake import letters
from pbp.referee.orders import settling
from pbp.referee.outgoing import mail_delivery, pm_delivery
from pbp.rehearsal.letters import parse, text_of
from pbp.rehearsal.scenarios.powers import use_power
from pbp.rehearsal.scenarios.script import Line, Scenario
from pbp.rehearsal.scenarios.stage import GM, PUBLIC, Stage
from pbp.store.messages import Medium
from pbp.store.outbox import Outgoing
from pbp.store.reviews import Review, ReviewKind
from pbp.texts import Texts

Action = Callable[..., None]


@dataclass(frozen=True)
class Rule:
    pattern: re.Pattern[str]
    action: Action
    starts_game: bool


RULES: list[Rule] = []


def line(pattern: str, *, starts_game: bool = True) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        RULES.append(Rule(re.compile(pattern, re.DOTALL | re.IGNORECASE), action, starts_game))
        return action

    return register


class Run:
    """Raises `Problem` for a line that can't be played. An expectation that fails is kept in `failures`."""

    def __init__(self, scenario: Scenario, texts: Texts, *, draws: bool = False) -> None:
        self.stage, self.failures = Stage(texts, draws=draws), list[str]()
        self._game, self._seats, self._rules = "", list[str](), dict[str, str]()
        self._setup: str | None = None
        self._started, self._cleared = False, 0
        for self._line in scenario.lines:
            self._guarded(lambda: self._play(self._line))
        self._guarded(self._start)

    def seen_by(self, name: str) -> str:
        """Every mail and private message to the player, whole, and every public post."""
        reader = name if name.lower() in (PUBLIC, GM) else self.stage.game.seat(name).name
        shown = []
        for told in self.stage.told:
            if told.reader == PUBLIC:
                shown.append(f"=== post, {told.letter.created_at:%Y-%m-%d %H:%M} UTC\n{told.text}\n")
            elif told.reader == reader:
                picture = told.letter.picture
                digest = f"[picture, SHA-256 {hashlib.sha256(picture).hexdigest()}]\n" if picture else ""
                shown.append(self._whole(told.letter) + digest)
        return "\n".join(shown)

    def _whole(self, letter: Outgoing) -> str:
        if letter.medium is Medium.PM:
            heading = f"=== private message, {letter.created_at:%Y-%m-%d %H:%M} UTC"
            return f"{heading}\nSubject: {pm_delivery.subject_of(letter)}\n\n{letter.body}\n"
        mail = parse(mail_delivery.as_mail(self.stage.referee, letter))
        headers = "".join(f"{header}: {value}\n" for header, value in mail.items())
        return f"=== mail\n{headers}\n{text_of(mail)}"

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (Problem, Unreadable) as problem:
            raise Problem(f"{self._line.place}: {problem}") from None

    def _play(self, played: Line) -> None:
        for rule in RULES:
            if match := rule.pattern.fullmatch(played.text):
                if rule.starts_game:
                    self._start()
                rule.action(self, *match.groups())
                if self._started:
                    self._settle()
                return
        raise Problem(f'unknown line "{played.head}"')

    def _settle(self) -> None:
        self.stage.settle()
        if self.stage.game.phase.hold == "fault":
            raise Problem("the game's code failed, at the place shown above.")

    def _start(self) -> None:
        if not self._started:
            if not (self._game and self._seats):
                raise Problem("a scenario needs a `game` line and a `seats` line first.")
            self.stage.start(self._game, self._seats, self._rules, self._setup)
            self._started = True

    def _before_start(self) -> None:
        if self._started:
            raise Problem("this line must come before the game starts.")

    def _oldest(self, *, ruling: bool) -> Review:
        for review in self.stage.referee.store.reviews.waiting_for_gm():
            if (review.kind is ReviewKind.RULING) == ruling:
                return review
        raise Problem(f"no {'ruling' if ruling else 'review'} is open.")

    @line(r"game +(\S+)", starts_game=False)
    def _name_game(self, game: str) -> None:
        self._before_start()
        self._game = game

    @line(r"seats +(.+)", starts_game=False)
    def _name_seats(self, names: str) -> None:
        self._before_start()
        self._seats = _names(names)
        if len({name.casefold() for name in self._seats}) < len(self._seats):
            raise Problem("two seats have the same name.")

    @line(r"rule +(\S+?) *= *(.*)", starts_game=False)
    def _set_rule(self, name: str, value: str) -> None:
        self._before_start()
        self._rules[name] = value

    @line(r"setup(?::(.*)| +(.+))", starts_game=False)
    def _set_setup(self, text: str | None, name: str | None) -> None:
        self._before_start()
        self._setup = read_text(self._line.path.parent / name) if name else text

    @line(r"dice\b([^=]*)= *([1-9]\d{0,8})", starts_game=False)
    def _set_dice(self, words: str, number: str) -> None:
        self.stage.set_rolls.append((set(words.casefold().split()), int(number)))

    @line(r"wait(?: +(\d{1,4}(?:\.\d+)?) +hours?)?")
    def _wait(self, hours: str | None) -> None:
        self.stage.run_until(
            self.stage.clock.now + timedelta(hours=float(hours or 0), minutes=0 if hours else 1)
        )

    @line("deadline")
    def _deadline(self) -> None:
        self.stage.run_to_deadline()

    @line("clear")
    def _clear(self) -> None:
        self._cleared = len(self.stage.told)

    @line(r"expect +(.+?) +(not +)?told +[\"“](.*)[\"”]")
    def _expect_told(self, name: str, negated: str | None, text: str) -> None:
        reader = name.lower() if name.lower() in (PUBLIC, GM) else self.stage.game.seat(name.strip('"')).name
        told = "\n\n".join(told.text for told in self.stage.told[self._cleared :] if told.reader == reader)
        if (_squeezed(text) in _squeezed(told)) == bool(negated):
            shown = "\n".join(f"    | {row}" for row in told.splitlines()[-60:]) or "    | nothing"
            self.failures.append(f"{self._line.place}: {self._line.head}, but {reader} was told:\n{shown}")

    @line(r"expect +([^=]+?) *= *(.*)")
    def _expect_fact(self, name: str, wanted: str) -> None:
        game = self.stage.game
        facts = dict(game.rulebook.engine.facts(game.state))
        facts |= {"phase": game.phase.name, "reviews": str(len(game.store.reviews.waiting_for_gm()))}
        facts["letters"] = str(len(game.store.letters.open()))
        found = {_squeezed(fact): value for fact, value in facts.items()}.get(
            _squeezed(name.replace('"', ""))
        )
        if found is None:
            raise Problem(unknown("fact", name, facts))
        if _squeezed(found) != _squeezed(wanted.strip('"')):
            self.failures.append(f"{self._line.place}: expected {name} = {wanted}, but it is {found}")

    @line(r"gm accepts:(.+)")
    def _accept(self, text: str) -> None:
        settling.rewrite(self.stage.referee, self._oldest(ruling=False).id, text.strip())

    @line(r"gm rejects(?::(.*))?")
    def _reject(self, reason: str | None) -> None:
        settling.reject(self.stage.referee, self._oldest(ruling=False).id, reason or "")

    @line(r"gm replies:(.+)")
    def _reply(self, text: str) -> None:
        waiting = self.stage.referee.store.letters.open()
        if not waiting:
            raise Problem("no letter is open.")
        letters.answer(self.stage.referee, waiting[0].id, text)

    @line(r"gm rules:(.*)")
    def _rule(self, text: str) -> None:
        settling.rewrite(self.stage.referee, self._oldest(ruling=True).id, text.strip())

    @line("gm agrees")
    def _agree(self) -> None:
        while any(r.kind is ReviewKind.RULING for r in self.stage.referee.store.reviews.waiting_for_gm()):
            settling.pick(self.stage.referee, self._oldest(ruling=True).id, 1)
            self._settle()

    @line(r"gm decrees:(.+)")
    def _decree(self, text: str) -> None:
        decree(self.stage.game, text.strip())

    @line(r"gm removes +(.+)")
    def _remove(self, name: str) -> None:
        remove_player(self.stage.game, name.strip('"'))

    @line(r"gm uses:(.*)")
    def _use(self, power: str) -> None:
        use_power(self.stage.game, power)

    @line("gm ends")
    def _end(self) -> None:
        end_game(self.stage.game)

    @line(r"forged +([^:\n]+):(.*)")
    def _forge(self, name: str, text: str) -> None:
        self.stage.mail(self.stage.game.seat(name.strip('" ')).name, text.strip(), forged=True)

    @line(r"([^:\n]+?) +(mail|post|pm|answer)s?:(.*)")
    def _send(self, names: str, how: str, text: str) -> None:
        for typed in re.findall(r'"[^"]*"|[^,\s][^,]*', names):
            name = self.stage.game.seat(typed.strip('" ')).name
            if how.lower() == "post":
                self.stage.post(name, text.strip())
            elif how.lower() == "mail":
                self.stage.mail(name, text.strip())
            elif how.lower() == "pm":
                self.stage.pm(name, text.strip())
            else:
                relayed = [t.letter for t in self.stage.told if t.reader == name and t.letter.answer]
                if not relayed:
                    raise Problem(f"nothing has been relayed to {name}.")
                reply = self.stage.pm if relayed[-1].medium is Medium.PM else self.stage.mail
                reply(name, text.strip(), relayed[-1])


def _names(text: str) -> list[str]:
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]+)"|([^\s,]+)', text)]


def _squeezed(text: str) -> str:
    return " ".join(text.casefold().split())
