"""What the earlier clauses of a sentence mean for the later ones."""

from dataclasses import dataclass, field

from parsers.orders import english
from parsers.orders.found import Step
from parsers.orders.mood import Mood
from parsers.orders.opening import Opening
from parsers.orders.phrases import listed
from parsers.orders.tokens import Tokens

_COURTESIES = listed("""
    if possible, if i may, if i can, if you please, if you can, if you would, if you could, if you will,
    if you do not mind, if that is ok, if that is okay, if that is alright, if that is allowed,
    when you can, when you get a chance, once more, once again
""")


@dataclass(slots=True)
class Sentence:
    steps: list[Step] = field(default_factory=list)
    joiners: list[str] = field(default_factory=list)
    """The boundaries since the last words."""
    mood: Mood = Mood.ORDER
    """What a bare verb goes on with: "he will lie and kill Ada" is talk to its end."""
    outlasts_commas: bool = False
    conditional: bool = False
    qualifies_last: bool = False
    """It is a condition on the sentence before: "But only if she is alive."."""
    giving_reasons: bool = False

    def enter(self, tokens: Tokens, opening: Opening) -> None:
        if self.joiners:
            self._turn(opening)
        for at in range(opening.start, opening.end):
            word = tokens.words[at]
            self.giving_reasons |= word in english.REASONS
            if word in english.CONDITIONS and not self.giving_reasons and _is_condition(tokens, at, opening):
                self.conditional = True
                self.qualifies_last |= not self.steps and (word == "unless" or tokens.words[at - 1] == "only")

    def go_on_as(self, mood: Mood, *, past_commas: bool) -> None:
        if self.mood is not Mood.TALK:
            self.mood, self.outlasts_commas = mood, past_commas

    def _turn(self, opening: Opening) -> None:
        joiners = self.joiners
        new_subject = bool(opening.subject) or "i" in opening.words
        fresh = new_subject or "so" in joiners or "but" in joiners
        paused = not english.PAUSES.isdisjoint(joiners)
        reported = self.outlasts_commas and ":" in joiners
        if (fresh and not reported) or (paused and not self.outlasts_commas):
            self.mood, self.outlasts_commas = Mood.ORDER, False
        self.giving_reasons &= not (paused or fresh)


def _is_condition(tokens: Tokens, at: int, opening: Opening) -> bool:
    if tokens.words[at] == "else":
        return at == opening.start
    if tokens.words[at + 1] in english.INVERTED and tokens.words[at] == "when":
        return False
    return not _COURTESIES.end(tokens, at) and tokens.words[at - 1] not in ("at", "see", "check", "know")
