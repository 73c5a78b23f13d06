"""Fills a verb's slots from the tokens of a clause, in whatever sequence they come."""

from collections.abc import Iterator
from itertools import takewhile

from parsers.orders.frames import Frame
from parsers.orders.grammar import Slot, Takes, Verb
from parsers.orders.lexicon import by_first_word
from parsers.orders.order import ALL
from parsers.orders.parts import W
from parsers.orders.passage import Passage
from parsers.orders.placing import IS_A_FAULT, IS_PLAINLY_MEANT, MAY_BE_THE_SUBJECT, MAY_STAND_BARE, Placing
from parsers.orders.quotes import message_at
from parsers.orders.reading import Why
from parsers.orders.rules import rule
from parsers.orders.tokens import EDGE, Mention, Token, span_of, tags_in
from parsers.orders.values import (
    FREE_TEXT,
    Found,
    antecedent,
    kind_of,
    quotation,
    the_two,
    traits_of,
    unknown_name,
    value_of,
)
from parsers.orders.words import words_of

_NEAR = 4
_BETWEEN = (":", "=", "-", "\n")
_ENDS_A_PHRASE = (W.FILLER, W.PAUSE, W.COURTESY, W.HEDGE, W.LATER, W.NEXT, W.AGO, W.ADD)

_STANDS_FOR_A_NAME = rule("""
    yes  is_first token:he|she frame.form:FATE slot:required    # "he dies tonight"
    yes  is_ahead token:he|she head:NOUN between[BE|gets NOW? MY|the] slot:required \
         !slot:to  # "she is my target"
    yes  is_ahead token:him|her token.before:give|gives between[ARTICLE* $] slot:required
    yes  is_ahead token:HE between[BE? CLEFT] slot:required     # "she is the one I scan"
    yes  is_ahead token:that between[CLEFT] slot:required slot:player   # "that is who I scan"
    yes  token:that token.before:? head:NOUN between[BE MY $] \
         slot:required slot:player  # "Is Ada town? That's my check"
    yes  token:you_can slot:to !slot:required frame.takes:amounts   # "Ada, you can rent 3 men"
    no   !follows
    yes  token:you slot:to slot:name token.before:ORDER|to !head:MOTION   # "offer you 3 men"
    yes  token:his|her token.after:PROP|OWNED slot:required     # "loot his keys"
    no   !token:HIM
    no   token.lead:with|BESIDE
    no   token.after:AUXILIARY
    no   token:her token.after:ARTICLE|NAME|own
    no   token:her token.after.is_content
    no   token:it token.before:of token.before.before:NUMBER slot:led   # "exert 6 of it"
    no   token:there|it slot:player|subject
    yes  slot:subject token.before:MOTION                       # "send him west"
    no   slot:subject
    yes  token:there slot:in !slot:pattern !frame.takes:subject   # "build walls there"
    yes  token:him|her slot:on token.before:on                   # "Bo makes the kill on her"
    yes  token:him|her slot:to token.before:ORDER|to !head:MOTION
    no   token:there slot:amounts
    yes  slot:required                                          # "kill her"
""")
_MAY_BE_A_NAME = rule("""
    no   !follows
    no   token.lead:with token:HIM
    yes  slot:required token:VAGUE|him|her                      # "kill whoever"
    no   !token.is_content
    yes  slot:required !token:LIFE|ORDER|VERB                   # "kill Zed"
    yes  token:TITLE token.lead:ORDER !token.after:'s !frame.objects   # "patrol the Moon"
""")
_LEAVES_OUT = rule("""
    no   token:no token.before.items !token.before:COUNTED      # "kill Ada no Bo" may be a second thought
    yes  token:EXCEPT                                           # "not Ada", "except the clerics"
    yes  token:but frame.found !token.after:NOT                 # "all but the clerics"
    yes  token:SOURCE ahead[_* CHANGE] !open:from               # "switch my scan from Ada"
    yes  token:SOURCE token.before:CHANGE !open:from            # "my block moves from Ada"
    yes  token:SOURCE token.before:ME token.before.before:CHANGE   # "switch me from Ada"
    yes  token:SOURCE ahead[_* CHANGE] frame.missing !frame.takes:amounts
""")
_MAY_HEAD_ORDERS = rule("yes  !frame.takes:name ahead[_* for|from]   # News from the team: we kill Ada")
_GIVES_WAY = rule("""
    yes  tags:PLAYER after:to after.after:PLAYER                # "Ada -> Bo for my scan"
    yes  tags:PLAYER lead:CHANGE rest[ORDER for|to|with PLAYER]   # "swap the Ada scan for Bo"
""")
_IS_REPLACED = rule("""
    no   !tags:PLAYER
    yes  after:MEANT after.after:PLAYER                         # "Ada should have been Bo"
    yes  before:ORDER before.before:CHANGE after:to after.after:PLAYER   # "switch scan Ada -> Bo"
    yes  before:CHANGE !before:ORDER|MOTION after:to|for|with after.after:PLAYER|ME|SELF  # "change Ada to Bo"
""")
_IS_NOBODY = rule("""
    no   frame.verb.idle
    no   frame.objects
    yes  follows token:NOBODY                                   # "Kill: none"
    yes  follows token:anyone|anybody ahead[_* NOT]
""")


def fill(
    passage: Passage, verb: Verb, tokens: list[Token], head: Token = EDGE, mention: Mention | None = None
) -> Frame:
    passage.language.spend(len(tokens) * (1 + len(verb.slots)))
    frame = Frame(verb, head=head, form=mention.form if mention else W.EDGE)
    _Filling(frame, tokens, {head, *(mention.rest if mention else ())}).run(passage)
    return frame


class _Filling(Placing):
    """Each `_take` method says whether it took the token in hand."""

    def run(self, passage: Passage) -> None:
        self.passage, frame = passage, self.frame
        for token in self.tokens[len(self.ahead) :]:
            if token.word == ":" and [slot.takes for slot in frame.missing] == [Takes.MESSAGE]:
                break  # What follows is for another's eyes, whatever it names.
            self.token = token
            if _IS_REPLACED(token):
                self._set_aside(token)
            is_taken = (
                token in self.used or self._take_excluded() or self._take_value() or self._take_phrase()
            )
            self.gap = 0 if is_taken else self.gap + self.token.is_content
        self.gap = 0
        for token in reversed([one for one in self.ahead if one.items]):
            self.token = token.lead
            if _GIVES_WAY(token):
                self._set_aside(token)
            elif not (self.token in self.tokens and self._take_excluded()):
                self.token = token
                self._take_value()
        for slot in list(self.slots) if self.head.word else ():
            self._take_unnamed(slot)
        self._take_message()
        self._take_cues()
        frame.is_declined |= len(self.tokens) == 2 and self.tokens[1].has(*_BETWEEN) and bool(frame.missing)
        frame.loose = [token for token in self.tokens if token not in self.used]
        frame.faults += [token for token in frame.loose if IS_A_FAULT(self.at(token))]

    def _set_aside(self, name: Token) -> None:
        self.used.add(name)
        self.frame.excluded |= name.names

    def _keep(self, slot: Slot, found: Found) -> bool:
        self.slots.remove(slot)
        self.frame.found[slot.name] = found
        self.used.add(found.token)
        return True

    def _led(self, slot: Slot, token: Token) -> int:
        """How many words lead a token into a slot. Its name does too, as a label."""
        if token.before is self.head and self.head.word.endswith(" in"):  # "cash in 6"
            return 0
        words, end = self.passage.words, token.first
        for before in token.backwards(_NEAR):
            if words[end - 1] == slot.name and not slot.after and end > self.head.first + 1:
                return 1
            for lead in map(words_of, (*slot.after, *["by"] * slot.subject, f"{slot.name}:")):
                if tuple(words[end - len(lead) : end]) == lead:
                    return len(lead)
            is_under_a_label = before.word == "\n" and before.before.word == ":"
            if not (is_under_a_label or before.has(W.ARTICLE, W.PROP, "+", ":", "=", "-")):
                break
            end = before.first
        return 0

    def _take_value(self) -> bool:
        token, choices = self.token, []
        for slot in self.slots if token.items or token.has(W.NUMBER, W.REMAINDER, "first") else ():
            if slot.takes not in FREE_TEXT and (found := value_of(token, slot)):
                self.slot, self.kind, led = traits_of(slot), kind_of(slot), self._led(slot, token)
                if led or (MAY_BE_THE_SUBJECT if slot.subject else MAY_STAND_BARE)(self):
                    is_an_object = W.PLAYER in token.tags and (self.is_fronted or self.head is EDGE)
                    is_a_doer = not (self.follows or is_an_object)
                    choices.append(
                        (
                            (led, not found.why, slot.subject == is_a_doer, not slot.after, slot.required),
                            slot,
                            found,
                        )
                    )
        if not choices:
            return False
        (led, *_), slot, found = max(choices, key=lambda choice: choice[0])
        self.slot = traits_of(slot)
        self.frame.faults += [] if led or IS_PLAINLY_MEANT(self) else [token]
        amount = token.items[0].amount if token.items else None
        if slot.takes is not Takes.AMOUNTS and amount not in (None, 1, ALL):
            numbers = [one for one in self.slots if one.takes is Takes.NUMBER]
            numbers.sort(key=lambda one: -self._led(one, token))
            if numbers and isinstance(amount, int):  # "for 2 Silver"
                self._keep(numbers[0], Found([amount], token))
            else:
                self.frame.faults.append(token)
        return self._keep(slot, found)

    def _take_excluded(self) -> bool:
        token, frame = self.token, self.frame
        if not token.has(W.NOBODY, W.OTHERS, W.EXCEPT, W.SOURCE, W.BUT):
            return False
        if _IS_NOBODY(self) and not any(value_of(token, slot) for slot in self.slots):
            frame.is_declined = True
            self.used.add(token)
            return True
        after = token.after
        name = after.object if W.PREPOSITION in after.tags else after if W.HIM in after.tags else token.object
        fitting = [
            (slot, found) for slot in frame.verb.slots if name.items and (found := value_of(name, slot))
        ]
        is_a_pronoun = name.has(W.HIM) and bool(frame.objects)
        if is_a_pronoun:
            fitting = [(slot, found) for slot in frame.verb.slots if (found := antecedent(name, slot))]
        is_left_out = _LEAVES_OUT(self) and (self._exclude(*fitting[0]) if fitting else is_a_pronoun)
        self.used |= {token, name} if is_left_out else set()
        return is_left_out

    def _exclude(self, slot: Slot, left_out: Found) -> bool:
        """False where it would have to be taken out of a group, and the slot has no way to say so."""
        taken = self.frame.found.get(slot.name)
        if not (taken and isinstance(amounts := taken.value, dict) and isinstance(left_out.value, dict)):
            self.frame.excluded |= left_out.names
            return not (slot.subject and self.token.has("except", "but", "bar", "minus"))
        if {*left_out.value.values()} != {ALL} or (ALL in amounts.values() and not slot.exceptions):
            return False
        amounts |= dict.fromkeys(left_out.value, 0) if [*amounts.values()] == [ALL] else {}
        return True

    def _take_phrase(self) -> bool:
        """Free words wait for the slots that are declared before them."""
        token = self.token
        for slot in self.slots:
            if slot.takes is Takes.PHRASE and not token.has(W.PAUSE, W.BREAK, "is to"):
                led, is_leading = self._led(slot, token), self._led(slot, token.after)
                needs_no_lead = self.follows and (slot.required or not slot.after)
                is_bare = needs_no_lead and not is_leading and not self._leads_to_a_value(token, 2)
                is_a_title = "named" in slot.after and W.QUOTE in token.tags and self.follows
                is_due = is_bare or is_a_title or (led and is_leading < 2 and not token.has(W.AUXILIARY))
                if is_due and (words := self._phrase(slot)):
                    self.frame.free_text += words
                    self.used.update(words)
                    typed = Found([self.passage.typed(span_of(words))], token)
                    return self._keep(slot, quotation(self.passage, token) or typed)
            if slot.required and not slot.subject and self.head.word:
                break
        return False

    def _phrase(self, slot: Slot) -> list[Token]:
        """It runs to the next slot, cue or order."""
        words = list[Token]()
        others = [one for one in self.slots if one is not slot and one.takes is Takes.PHRASE]
        cues = {" ".join(words_of(cue)) for phrases in self.frame.verb.cues.values() for cue in phrases}
        for token in self.tokens[self.tokens.index(self.token) :]:
            is_a_cue = W.CUE in token.tags and token.word in cues
            ends = is_a_cue or token in self.used or token.has(W.INSTEAD, W.QUOTE)
            ends = ends or self._leads_to_a_value(token, 0)
            if ends or (token.after in self.tokens and any(self._led(one, token.after) for one in others)):
                break
            words.append(token)
        while words and words[-1].has(*_ENDS_A_PHRASE) and W.TITLE not in words[-1].tags:
            words.pop()
        return [self.token] if W.QUOTE in self.token.tags else [] if self.token.word == "by" else words

    def _leads_to_a_value(self, token: Token, bare: int) -> bool:
        """The next few tokens are an open slot's lead and value. Within `bare` of them it needs no lead."""
        for distance, name in enumerate(token.onwards(3), 1):
            if not name.before.has(W.ARTICLE, W.PREPOSITION, W.FILLER) or name not in self.tokens:
                break
            slots = (one for one in self.slots if one.takes not in FREE_TEXT and not one.subject)
            fitting = (one for one in slots if value_of(name, one) or _may_stand_for(name, one))
            if any(distance <= bare or self._led(slot, name) for slot in fitting):
                return True
        return False

    def _take_unnamed(self, slot: Slot) -> None:
        """A pronoun may stand for a name. Any other word in a name's place is one that we don't know."""
        if slot.takes in (*FREE_TEXT, Takes.NUMBER):
            return
        self.slot, free = traits_of(slot), [token for token in self.tokens if token not in self.used]
        two = next(
            (one for one in free if one.word == "two" and one.lead.has("those", "these", W.ORDER)), None
        )
        if two and slot.takes is Takes.NAMES and slot.required and (both := the_two(two, slot)):
            self._keep(slot, both)
            return
        owners = {*["his", "her"] * (slot.required and not slot.subject), *["yours"] * ("to" in slot.after)}
        is_owned = not owners.isdisjoint(self.head.word.split())
        pronouns = [token for token in free if _STANDS_FOR_A_NAME(self.at(token))]
        for token in [*pronouns, self.head] if is_owned else pronouns:  # "take his keys"
            if (found := antecedent(token, slot)) and found.names.isdisjoint(self.frame.names):
                self._keep(slot, found)
                return
        may_be_unknown = slot.takes is Takes.NAME and not slot.subject and len(self.frame.missing) < 2
        for token in free if may_be_unknown else ():
            is_led = token.tags >= {W.TITLE, W.UNKNOWN} and self._led(slot, token)  # "from Narnia"
            if (is_led or _MAY_BE_A_NAME(self.at(token))) and (
                name := unknown_name(self.passage, token, slot)
            ):
                self._keep(slot, name)
                return

    def _take_message(self) -> None:
        """It follows the last value, or is the clause's quotation."""
        frame, text = self.frame, self.passage.text
        if not (slot := next((one for one in self.slots if one.takes is Takes.MESSAGE), None)):
            return
        last, is_addressed = max(self.used, key=lambda token: token.first), frame.missing in ([], [slot])
        quote = next(filter(None, (quotation(self.passage, token) for token in self.tokens)), None)
        label = takewhile(lambda one: not one.has(":", W.STOP, W.QUOTE), self.head.onwards(3))
        is_a_heading = "name" not in frame.takes and (
            W.BE in tags_in(self.ahead)
            or W.ORDERS in tags_in([*self.ahead[-3:], *label])
            or self.head.after.tags >= {W.ORDER, W.BASE}
        )
        if quote and (quote.token.first < last.first or not (self.head.word and is_addressed)):
            self._keep(slot, quote)
        elif self.head.word and is_addressed and not is_a_heading:  # "actions for the team: ..."
            for token in self._message_leads(last):
                if (message := message_at(text, token.span[1], self.passage.span[1])) and message[0]:
                    frame.runs_to = message[1]
                    self.used.update(
                        one for one in self.tokens if last.first < one.first and one.span[0] < message[1]
                    )
                    is_plain = _is_a_message(token) and not _MAY_HEAD_ORDERS(self)
                    why = None if is_plain or text[message[1] - 1] in "\"”'’»" else Why.UNCLEAR
                    self._keep(slot, Found([message[0]], token.after, why, (token.span[1], message[1])))
                    return

    def _message_leads(self, last: Token) -> Iterator[Token]:
        """The tokens that a message may follow: "a note for Bo, while I can: '...'"."""
        for distance, token in enumerate((last, *last.onwards(3 * _NEAR))):
            if W.QUOTE in token.after.tags or (distance < _NEAR and token in self.tokens):
                yield token
            after = token.after
            if W.QUOTE in after.tags or (W.STOP in after.tags and W.QUOTE not in after.after.tags):
                return

    def _take_cues(self) -> None:
        frame, words = self.frame, self.passage.words
        for token in self.tokens if frame.verb.cues else ():
            if token in frame.free_text or (self.head.first < token.first and token.span[1] <= frame.runs_to):
                continue
            places = range(token.first, token.first + token.word.count(" ") + 1)
            for cue, phrases in frame.verb.cues.items():
                index = by_first_word(phrases)
                starts = ((at, one) for at in places for one in index.get(words[at], ()))
                if any(tuple(words[at : at + len(one)]) == one for at, one in starts):
                    is_denied = token.lead.has(W.NOT) and token.first > self.head.first  # "without a stone"
                    frame.cues |= set() if is_denied else {cue}
                    self.used.update([token.lead] * is_denied)


def _may_stand_for(token: Token, slot: Slot) -> bool:
    return token.word == "him" and slot.takes is Takes.NAME and token.before.word in slot.after


def _is_a_message(lead: Token) -> bool:
    """With no quotes, what follows might be the next line of the orders, or of a form."""
    is_a_form = any(
        one.has(W.BREAK) and W.STOP not in one.after.tags and ":" in tags_in(one.rest[:4])
        for one in lead.after.onwards(30)
    )
    return not is_a_form and (lead.after.word != "\n" or any(one.word == ":" for one in lead.onwards(3)))
