"""Judges one token against one verb: may it fill this slot, and does it matter if it fills none?"""

from parsers.orders.frames import Frame
from parsers.orders.grammar import Slot
from parsers.orders.parts import Tags, W
from parsers.orders.rules import rule
from parsers.orders.tokens import EDGE, Token
from parsers.orders.values import FREE_TEXT, kind_of, traits, value_of

IS_FRONTED = rule("""
    no   !is_ahead
    yes  frame.form:PAST|NOUN|FATE                               # "Ada is to be scanned"
    yes  head:NOUN !between[VERB|AUXILIARY]                      # "give Ada my protection"
    yes  token.before:give|gives|giving between[ARTICLE* $]      # "give Ada both swings"
    yes  between[_* WE|CLEFT]                                    # "Ada I kill"
    no   between[gets his|her|their]                             # "Bo gets his swing"
    yes  between[gets|receives|is|get _* ARTICLE|'s]             # "Ada gets my scan"
    yes  between[:|-|to $]                                       # "Ada: scan"
    yes  !between token.before:the|MY                            # "the Ada kill"
    yes  !between is_first frame.form:BASE !frame.verb.in_thread !frame.takes:subject   # "Ada scan please"
""")
MAY_BE_THE_SUBJECT = rule("""
    no   token.after:'s
    yes  token:ALLY frame.takes:shared !token.before:VERB|on|at  # "kill Ada (Bo)"
    yes  token:ALLY frame.takes:shared !head.word
    no   token:ME
    yes  !follows !lead:PREPOSITION                              # "Wren forages"
    yes  !follows lead:for|VERB                                  # "for Wren, forage"
    yes  !follows lead:with head:ONGOING                         # "with Wren helping"
    yes  follows lead:: lead.before:FIELD                        # "forage, hero: Wren"
    no   head:ESCORT open:with                                   # "take Vex along"
    no   ahead[_* UNIT|PLAYER]
    yes  follows !gap !frame.found !open:free !lead:PREPOSITION !token:SELF   # "send Wren north"
""")
MAY_STAND_BARE = rule("""
    no   token:ALLY frame.takes:shared !is_next_to_the_verb
    no   is_ahead token:ME|SELF !token:self|myself
    no   is_ahead token:myself !frame.form:PAST|FATE
    no   is_ahead token.after:'s !token.after.after:OWNED|PROP|CLEFT   # "Ada's scan"
    no   is_ahead token:PLAYER|UNIT !slot:amounts !is_fronted    # "Ada scans"
    no   slot:number slot:led !slot:required !token.after:MEASURE|:
    yes  slot:number                                             # "offer 4 men, 2 gold a turn"
    no   token:ME token.before:REPORT|TELLING !token.before:ORDER   # "let the scan tell me"
    no   token:ME lead:by                                        # "killed by me"
    no   token:ME token.before:CHANGE !token.before:ORDER token.after:SOURCE|TOWARDS   # "switch me to Ada"
    no   token:ME token.after:ARTICLE                            # "get me the Keys"
    no   token:myself|himself|herself token.before:NOUN token.before:ORDER       # "do the kill myself"
    no   token:ME|SELF slot:led !slot:required
    no   token:SELF !follows token.after:,|:
    no   token:SELF !head.word token.after:TOWARDS|VERB|UNKNOWN  # "Thorin to K5"
    no   token:ALLY !head.word
    yes  is_ahead !between frame.form:PRESENT slot:from token.lead:STOP|PAUSE|AND|SO   # "the Gate attacks"
    no   is_ahead !between frame.form:PRESENT !slot:amounts !head:BE \
         !token.lead:PREPOSITION  # "the king walks"
    no   token:ME|SELF slot:led lead:to                          # "attune the Keys to me"
    no   token:UNIT slot:led slot:amounts frame.takes:subject !head:ESCORT
    yes  token:OWNER slot:from                                   # "half of Eyrie's men"
    no   token:OWNER
    yes  lead:in|at slot:from token.after:TOWARDS                # "the men in Eyrie to Gate"
    no   lead:in|at slot:to token.after:TOWARDS
    yes  is_left slot:from                                       # "leave the Gate", "Gate -> Eyrie"
    no   is_left
    yes  lead:off lead.before:MOTION slot:to                     # "creeps off west"
    no   lead:SOURCE slot:to slot:required
    no   token.lead:UNIT|to slot:in !slot:to !head.word frame.takes:subject   # "..., Bors to the Fens"
    no   lead:off slot:player !lead.before:ORDER                 # "the kill comes off Ada"
    yes  slot:required
    yes  open:message token.after::                              # "reply 2: yes"
    no   open:message
    yes  has_kin slot:from lead:in|at|of                         # "attack the Gate with all in Eyrie"
    no   has_kin
    no   slot:led gap token:PLAYER !lead:PREPOSITION
    yes
""")
IS_PLAINLY_MEANT = rule("""
    yes  is_ahead
    yes  token:OWNER
    no   token.lead.before:RELATIVE !is_next_to_the_verb         # "kill the one who voted Ada"
    no   token.lead:BESIDE                                       # "the one behind Ada"
    no   token.lead:of gap !token.lead.before:OWNED              # "the friend of Ada"
    no   token.after:'s !token.rest[_ _? _? OWNED|MEASURE|NAME] !is_in_the_verb   # "Ada's killer"
    yes  token.lead:PREPOSITION !slot:subject
    no   is_far
    yes  slot:required
    yes  !follows
    no   slot:subject !head:MOTION|rest !token.lead::|-          # "guard Grik"
    no   slot:led token:PLAYER token.before:MOTION               # "Go Bo!"
    yes
""")
IS_A_FAULT = rule("""
    no   frame.asks_whether token.lead:is|PLAYER
    no   frame.asks_whether token:or_not
    yes  token:one token.before:ORDER token.after:PAUSE|STOP open:phrase   # "... and forges one"
    no   token:some token.after:ORDER                            # "get some rest"
    no   token:ORDER head:ORDER !is_another_verb !token:NAME token.before:one|a   # "recruits a new hero"
    no   token:some token.after:NAME !frame.takes:amounts
    yes  is_ahead token:both token.after:of head:attacks         # "both of my longsword attacks"
    no   token.items !is_news
    yes  token.items is_of_a_kind                                # "attack the Gate or so, the Eyrie"
    yes  token.items is_ahead token.lead:TOWARDS
    yes  token:UNIT is_ahead frame.verb.slots
    no   token.items
    yes  token:NUMBER !token:FILLER frame.takes:number|amounts|pattern !token:one \
         !token.before:MEASURE|EXCEPT !token.after:MEASURE
    yes  is_ahead head:NOUN frame.found token:NOUN is_another_verb \
         !token:ORDERS|FIELD !token.after:ORDER  # "the scan for a kill on Ada"
    yes  is_ahead token:VAGUE !tokens[_* USING]                  # "a few of the goblins go"
    yes  is_ahead token:him|her frame.takes:shared token.before:put|send|have   # "send him to kill Ada"
    no   is_ahead
    yes  opener:with|to|into is_another_verb token:NOUN \
         !token:PROP|LIGHT|ORDERS|FIELD|CUE  # "hit Bo with a full attack"
    yes  is_another_verb token.before:a token.lead.before:PLAYER   # "make the Ada scan a kill"
    yes  is_another_verb token:BASE token.before:MAY|WILL        # "as that goes on Grik can sneak in"
    yes  token:about|around token.after:COUNTED                  # "about 15 men"
    yes  token:that|some token.before:TOWARDS claims:name !frame.objects   # "goes back to that place"
    yes  token:next token.lead:on|at|by                          # "kill Ada at the next full moon"
    yes  token:something|whatever !frame.objects                 # "put him down for something"
    yes  token:UNKNOWN token.before:TOWARDS has_a_digit          # a square, where the verb takes none
    yes  token:more token.after:NAME frame.takes:number !token.before:NUMBER   # "... to get more Silver"
    yes  token:only token.after:in|as|on|at                      # "only in an emergency"
    yes  token:should token.after:ARTICLE|HE|NAME                # "should the need arise"
    yes  token:GUESSED token.mentions token.before:to            # "... to forrage"
    yes  token:IF token.after:STOP !token:once                               # "kill Ada if so"
    yes  token:NOT|EXCEPT !token:without|no|leaving !token.after.number
    yes  token:CANCEL|no token.before.items token.after:STOP      # "kill Ada disregard"
    no   !token.is_content !token:VAGUE|WAVER
    no   token.is_content token.before:NUMBER !is_before_loose   # "gain Ada 1 stone"
    no   token.is_content describes                              # "5 brave men"
    yes  describes                                               # "most of my men"
    no   !opener.word token:MOTION
    no   !opener.word token.is_content !frame.objects !open:amounts|number|pattern \
         !head:LIGHT frame.subject  # "Vex guards the door"
    no   !opener.word token.is_content !frame.objects !open:amounts|number|pattern !head:LIGHT \
         token.before:ARTICLE
    yes  !opener.word token:UNKNOWN|VAGUE|WAVER|VERB             # "kill Ada tmrw"
    yes  !opener.word frame.missing
    yes  token.before:of token.before.before:NAME token:TITLE    # "the Sword of Dawn"
    yes  claims:amounts                                          # "with the lot"
    yes  claims:names token.before:MY|his                        # "with my greataxe"
    yes  opener:TOWARDS claims:name !frame.objects               # "goes back to the cave"
""")


class Placing:
    """What the tables above may ask. `token` and `slot` are those in hand."""

    def __init__(self, frame: Frame, tokens: list[Token], used: set[Token]) -> None:
        self.frame, self.head, self.tokens, self.used = frame, frame.head, tokens, used
        self.slots = list(frame.verb.slots)
        """Those that are still open."""
        self.ahead = [token for token in tokens if token.first < self.head.first]
        self.token, self.kind = EDGE, ""
        self.slot: Tags = frozenset()
        self.gap = 0
        """How many words of substance there have been since the verb or the last value."""

    def at(self, token: Token) -> "Placing":
        self.token = token
        return self

    @property
    def open(self) -> set[str]:
        return traits(slot for slot in self.slots if not slot.subject)

    @property
    def is_first(self) -> bool:
        return self.token is self.tokens[0]

    @property
    def is_ahead(self) -> bool:
        return self.token.first < self.head.first

    @property
    def follows(self) -> bool:
        return 0 <= self.head.first < self.token.first

    @property
    def is_in_the_verb(self) -> bool:
        """As in "take Ada's keys"."""
        return self.token.after.after in self.used

    @property
    def is_next_to_the_verb(self) -> bool:
        near = self.token.before, self.token.before.before
        return self.head is not EDGE and self.head in near and not self.token.lead.has("for", "to")

    @property
    def has_a_digit(self) -> bool:
        return self.token.word[-1].isdigit()

    @property
    def is_far(self) -> bool:
        return self.gap > 2

    @property
    def is_fronted(self) -> bool:
        """It stands before the verb as its object."""
        return IS_FRONTED(self)

    @property
    def between(self) -> list[Token]:
        return [token for token in self.ahead if token.first > self.token.first]

    @property
    def lead(self) -> Token:
        return EDGE if self.is_first or self.token.lead in self.used else self.token.lead

    @property
    def _kin(self) -> list[Slot]:
        return [one for one in self.frame.verb.slots if kind_of(one) == self.kind and not one.subject]

    @property
    def has_kin(self) -> bool:
        """Another slot of this kind is filled."""
        return any(slot.name in self.frame.found for slot in self._kin)

    @property
    def is_left(self) -> bool:
        after = self.token.after
        leaves = self.lead.has(W.SOURCE, "leave", "leaves", "leaving")
        leads_on = after.word == "to" and self.kind in after.object.kinds
        return (leaves or leads_on) and "from" in traits(self._kin)

    @property
    def is_news(self) -> bool:
        token, known = self.token, self.frame.names | self.frame.excluded
        is_known = token.names <= known if len(token.items) > 1 else not known.isdisjoint(token.names)
        return not is_known and not token.has(W.SELF, W.ME, W.GUESSED)

    @property
    def is_of_a_kind(self) -> bool:
        return any(
            value_of(self.token, slot) for slot in self.frame.verb.slots if slot.takes not in FREE_TEXT
        )

    @property
    def is_another_verb(self) -> bool:
        verbs = {one.verb for one in self.token.mentions}
        return bool(verbs) and verbs.isdisjoint(one.verb for one in self.head.mentions)

    @property
    def is_before_loose(self) -> bool:
        return self.token.before not in self.used

    @property
    def describes(self) -> bool:
        return any(0 < found.token.first - self.token.first <= 3 for found in self.frame.found.values())

    @property
    def opener(self) -> Token:
        """The preposition of the aside that it is in: "as a token of friendship"."""
        for token in (self.token, *self.token.backwards(len(self.tokens))):
            if token not in self.frame.loose or token.has(W.PREPOSITION, W.USING, W.BESIDE, "'s"):
                return token if token in self.frame.loose else EDGE
        return EDGE

    @property
    def claims(self) -> set[str]:
        """Of the open slots that its aside could be for."""
        return traits(slot for slot in self.slots if self.opener.word in slot.after)
