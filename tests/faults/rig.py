"""`pbp run` against Dovecot, an SMTP server and a forum on loopback, each of which a test can break."""

import re
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from itertools import count

import requests

from parsers.roster import Entrant
from pbp import boards
from pbp.config import load_config
from pbp.referee import sources
from pbp.referee.game.loaded import LoadedGame, find_game
from pbp.referee.gm.new_game import Plan, create_game
from pbp.rehearsal.board import StandInBoard
from pbp.rehearsal.letters import TRUSTED_SERVER, address_of, parse, write_mail
from pbp.rehearsal.mail_servers import MailServers
from pbp.rehearsal.world import ADDRESS, GM, GM_ACCOUNT, GM_ADDRESS, NAME, START
from tests.faults.machine_time import MachineTime
from tests.faults.process import PATIENCE, Process
from tests.players import PLAYERS
from tests.servers.dovecot import Dovecot
from tests.servers.line import BadLine

TIMEOUT = 1
"""How long the daemon waits for a server that hangs."""
MINUTES = 300
"""A pace for `hurry` that gets through pauses of minutes."""
# What these tests' players order, and the titles that are dealt to them.
GAME_WORDS = re.compile(r"\b(?:vote|kill|scan|protect) [A-Z]|\b(?:Dod|Himmel|Erde|Meer|Jester|Baron)\b")


class Rig:
    """Its players' side is that of `World`. The daemon is a process, so a test waits `until` it has acted."""

    def __init__(self, folder, start=START, *, mail=True):
        self.folder, self.has_mail = folder, mail
        self.clock = MachineTime(folder / "time", start)
        self.processes = []
        self._numbers = count(1)

    def __enter__(self):
        with ExitStack() as stack:
            if self.has_mail:
                self.dovecot = stack.enter_context(Dovecot(ADDRESS))
                self.servers = stack.enter_context(MailServers(ADDRESS))
                self.imap_line = stack.enter_context(BadLine(self.dovecot.imap))
                self.smtp_line = stack.enter_context(BadLine(self.servers.smtp))
            self.board = stack.enter_context(StandInBoard(self.clock))
            self.sections = self._sections()
            self.configure()
            self.referee = self.config.open_referee(self.clock)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        with self._stack:
            for process in self.processes:
                process.kill()
            self.referee.store.close()

    def configure(self, **changes):
        """For the next daemon."""
        for section, keys in changes.items():
            self.sections[section] = self.sections.get(section, {}) | keys
        lines = []
        for section, keys in self.sections.items():
            lines += [f"[{section}]", *(f"{key} = {value}" for key, value in keys.items())]
        (self.folder / "config.ini").write_text("\n".join(lines), encoding="utf-8")
        self.config = load_config(self.folder / "config.ini")

    def create(self, plan=None, players=PLAYERS, *, in_thread=True, board=None):
        board = board or self.board
        for name in players:
            board.add_user(name)
        plan = plan or Plan(NAME, "trekongedommer")
        plan = replace(plan, roster=[Entrant(name, address_of(name), name) for name in players])
        if in_thread:
            plan = boards.with_thread(self.referee, self.config, plan, board.thread_url)
        create_game(self.referee, plan)

    def launch(self, *arguments, **faults):
        self.processes.append(Process(arguments, self.folder, self.clock, **faults))
        return self.processes[-1]

    def command(self, *arguments):
        process = self.launch(*arguments)
        assert process.wait() == 0, process.log
        return process.log

    def start(self, **faults):
        self.daemon = self.launch("run", **faults)
        self.until(lambda: "Running" in self.daemon.log)

    def until(self, condition, hurry=None, *, mortal=False):
        """With `hurry`, that many seconds pass for each real one, to get through the daemon's pauses."""
        last = began = time.monotonic()
        while not (found := condition()):
            assert mortal or self.daemon.status is None, self.daemon.log
            assert time.monotonic() - began < PATIENCE, f"it never happened. The log:\n{self.daemon.log}"
            time.sleep(0.02)
            if hurry:
                last, before = time.monotonic(), last
                self.skip(seconds=hurry * min(last - before, 0.1))
        return found

    def until_sent(self, hurry=None):
        self.until(lambda: not self.referee.store.outbox.unsent(), hurry)

    def until_phase(self, phase, name=NAME, hurry=None):
        self.until(lambda: self.game(name).phase.name == phase, hurry)

    def until_read(self):
        """Until all the mail that has come so far has been dealt with."""
        self.skip(seconds=self.config.general.inbox_seconds)
        store, now = self.referee.store, self.clock()
        self.until(lambda: (store.sources.named(sources.INBOX).read_from or START) >= now, hurry=30)
        self.until(lambda: not store.messages.any_pending())

    def skip(self, **length):
        self.clock.now += timedelta(**length)

    def skip_past_close(self, name=NAME):
        self.clock.now = self.game(name).closes_at + timedelta(minutes=1)

    def game(self, name=NAME):
        return LoadedGame(self.referee, find_game(self.referee, name))

    def mail(self, name, text, answering=None, *, folder="INBOX", **options):
        raw = write_mail(_address(name), ADDRESS, text, str(next(self._numbers)), answering, **options)
        self.dovecot.deliver(raw, self.clock(), folder)

    def write(self, name, text):
        return self.mail(name, text) if self.has_mail else self.board.pm_as(name, text, "Hello")

    def mailbox(self, name):
        return [raw for recipient, raw in list(self.servers.received) if recipient == _address(name)]

    def subjects(self, name):
        """Of each mail once, as a mail program that knows Message-IDs would list them."""
        return [parse(raw)["Subject"] for raw in dict.fromkeys(self.mailbox(name))]

    def count(self, name, words):
        return sum(words in subject for subject in self.subjects(name))

    def health(self):
        desk = re.search(r"http://127\.0\.0\.1:\d+", self.daemon.log)[0]
        with requests.Session() as session:
            session.trust_env = False
            answer = session.get(f"{desk}/health", timeout=PATIENCE)
        return answer.status_code, answer.json()

    def check_logs(self):
        store, log = self.referee.store, "".join(process.log for process in self.processes)
        secrets = [seat.key for seat in store.seats.all()] + [store.memos.recall("gm key")]
        secrets += [game.seed.hex() for game in store.games.all()]
        for keys in self.sections.values():
            secrets += [keys.get(name) for name in ("password", "client_secret", "refresh_token")]
        assert [secret for secret in secrets if secret and secret in log] == []
        assert not GAME_WORDS.search(log)
        assert "Traceback" not in log
        assert '  File "' not in log

    def _sections(self):
        limits = {"per_minute": 10_000, "per_day": 100_000}
        sections = {
            "mail": {"address": ADDRESS, "gm_address": GM_ADDRESS, "trusted_server": TRUSTED_SERVER} | limits,
            "forum": {"url": self.board.url, "user": self.board.settings.user},
            "desk": {"port": 0},
        }
        sections["forum"] |= {"password": self.board.password}
        sections["forum"] |= {"pause_seconds": 0, "form_wait_seconds": 0, "flood_seconds": 0}
        if not self.has_mail:
            return {"forum": sections["forum"] | {"gm_account": GM_ACCOUNT}, "desk": sections["desk"]}
        for server in self.imap_line.settings, self.smtp_line.settings:
            keys = "host", "port", "security", "password"
            sections[server.section] = {key: getattr(server, key) for key in keys}
        return sections


def _address(name):
    return GM_ADDRESS if name == GM else address_of(name)
