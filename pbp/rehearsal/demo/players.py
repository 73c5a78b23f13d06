"""The players and the GM of the demo. They act only in private and in the thread."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_uppercase

from engines.cast import Utterance
from engines.table import Table
from pbp.catalog import default_setup, find_engine
from pbp.problem import Problem
from pbp.referee.game.loaded import locked_game
from pbp.referee.gm.new_game import Plan
from pbp.referee.gm.powers.phases import end_game
from pbp.referee.outgoing.pm_delivery import subject_of
from pbp.rehearsal.demo.story import Story
from pbp.rehearsal.world import GM, NAME, World
from pbp.store.reviews import ReviewKind
from pbp.store.seats import Standing
from pbp.texts.plain import plain

MOST_PHASES = 400
REPLIES = 0.7
"""How often a player answers our last message rather than writing a new one."""


class Demo:
    def __init__(self, world: World, game: str, seed: int) -> None:
        self.world, self.story = world, Story(world)
        self._game, self._engine, self._chance = game, find_engine(game), Random(seed)
        if self._engine.cast is None:
            raise Problem(f"{self._engine.title} has no simulated players, so it has no demo.")
        self.cast = self._engine.cast
        secrets = (hashlib.sha256(f"demo {seed} {number}".encode()).digest() for number in count())
        world.referee.new_secret = lambda: next(secrets)

    def play(self) -> None:
        self._open()
        while not (game := self.world.game()).over:
            if game.phase.number > (self.cast.phases or MOST_PHASES):
                self.story.narrate("The GM ends the game.")
                with locked_game(self.world.referee, NAME) as ending:
                    end_game(ending)
                self._catch_up()
            else:
                self._play_phase(game.phase.id)
                if self.world.game().phase.id == game.phase.id:
                    self.finish_phase(game.phase.id)
        winner = self._engine.facts(game.state)["winner"]
        self.story.narrate(
            "The game is over." if winner == "none" else f"The game is over. Winner: {winner}."
        )

    def finish_phase(self, phase_id: int) -> None:
        world = self.world
        if completed_at := world.game().phase.completed_at:  # Nothing falls due in the seconds that are left.
            world.clock.now = max(world.clock.now, completed_at + world.referee.settings.clock_slack)
            world.daemon.catch_up()
        else:
            world.run_to_close()
        self._follow_up()
        if (game := self.world.game()).phase.id == phase_id:
            raise Problem(f"the demo is stuck in {game.phase.name}: {plain(game.phase.hold_text)}")

    def settle_reviews(self) -> None:
        """The GM answers the message of reviews with the first reading of each, or the suggested ruling."""
        store = self.world.referee.store
        self.world.pass_time(seconds=self.world.referee.settings.gather.total_seconds())
        waiting = {review.id: review for review in store.reviews.waiting_for_gm()}
        letters = store.outbox.asking_about_reviews(self.world.referee.settings.gm_address)
        for letter in letters:
            asked = [waiting.pop(review_id, None) for review_id in letter.review_ids]
            answers = []
            for label, review in zip(ascii_uppercase, asked, strict=False):
                if review:
                    self.story.quote("The GM", "is asked", plain(review.why))
                    own = (
                        self.cast.rule(review.key, self._chance) if review.kind is ReviewKind.RULING else None
                    )
                    self.story.quote(
                        "The GM", "answers", own or next(iter(review.choices), "reject") or "nothing"
                    )
                    answer = own or (1 if review.choices else "reject")
                    answers.append(f"{label + ': ' if len(asked) > 1 else ''}{answer}")
            if answers:
                marks = f"(#{letter.tag})", subject_of(letter)[:30]
                asking = (at for at, subject in self.world.subjects(GM) if any(m in subject for m in marks))
                self.world.write(GM, "\n".join(answers), next(asking))
        self.world.pass_time(minutes=1)

    def _open(self) -> None:
        """A game that needs sheets starts with an open sign-up, and any other from a roster."""
        plan = Plan(NAME, self._game, time_zone="Europe/Oslo")
        if self._engine.read_entry(Table(setup=default_setup(self._engine)), ()).faults:
            self.story.narrate(f"The GM opens the sign-up for {self._engine.title}.")
            self.world.create(replace(plan, signup_until=self.world.clock.now + timedelta(days=3)))
        else:
            self.story.narrate(f"The GM creates a game of {self._engine.title} from a roster.")
            self.world.create(plan, self.cast.players)
        self._catch_up()

    def _play_phase(self, phase_id: int) -> None:
        for name in self.cast.players:
            game = self.world.game()
            if game.phase.id != phase_id or game.phase.completed_at:
                return
            if game.signup:
                said = [Utterance(f"Hello! I'd like to join as {name}.")]
                said += self.cast.entry(game.signup.table, name, self._chance)
            elif game.seat(name).standing is Standing.PLAYING:
                said = self.cast.speak(name, game.view(name), self._chance)
            else:
                continue
            for utterance in said:
                self._say(name, utterance, phase_id)

    def _say(self, name: str, utterance: Utterance, phase_id: int) -> None:
        world = self.world
        if world.game().phase.id != phase_id:
            return
        world.clock.now += timedelta(minutes=self._chance.randint(2, 25))
        in_private = "mails" if world.has_mail else "pms"
        self.story.quote(name, "posts" if utterance.in_thread else in_private, utterance.text)
        if utterance.in_thread:
            world.board.post_as(name, utterance.text)
        else:
            ours = (place for place, subject in world.subjects(name) if "A message for you" not in subject)
            last = next(ours, None)
            world.write(
                name, utterance.text, last if last is not None and self._chance.random() < REPLIES else None
            )
        self._catch_up()

    def _catch_up(self) -> None:
        self.world.daemon.catch_up()
        self._follow_up()

    def _follow_up(self) -> None:
        self.story.show_reports()
        for _ in range(MOST_PHASES):
            if not self.world.referee.store.reviews.waiting_for_gm():
                return
            self.settle_reviews()
            self.story.show_reports()
        raise Problem("the demo's GM could not settle the reviews.")


class Served(Demo):
    """The GM is a person at the desk, so the game waits for them, and its clock runs at the usual pace."""

    on_first_review: Callable[[], None] | None = None

    def __init__(self, world: World, game: str, seed: int, folder: Path) -> None:
        super().__init__(world, game, seed)
        self._folder = folder

    def hand_over(self) -> None:
        if self.on_first_review:
            self._write_out()
            self.on_first_review()
            self.on_first_review = None

    def settle_reviews(self) -> None:
        self.hand_over()
        while self.world.referee.store.reviews.waiting_for_gm():
            self.idle()

    def finish_phase(self, phase_id: int) -> None:
        if self.on_first_review:
            super().finish_phase(phase_id)
        while self.world.game().phase.id == phase_id:
            self.idle()

    def idle(self) -> None:
        time.sleep(0.5)
        self.world.pass_time(seconds=0.5)
        self.story.show_reports()
        self._write_out()

    def _write_out(self) -> None:
        """So that the GM can see what each tap sent."""
        self.story.write_messages(self._folder, self.cast.players)
        self.world.board.save(self._folder)
