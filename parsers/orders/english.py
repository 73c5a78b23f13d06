"""The small words of English, by the part that they play around an order."""

from parsers.names.english import FUNCTION_WORDS, ORDINARY_WORDS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEW_LINE = "\n"
END = ""

SENTENCE_ENDS = words(". ! ? ;") | {NEW_LINE, END}
PAUSES = words(", : - ( ) [ ] { } ... / = > |")
JOINERS = words("and then or but while whilst meanwhile so plus")
BOUNDARIES = SENTENCE_ENDS | PAUSES | JOINERS

ARTICLES = words("a an the my our his her their its")
DETERMINERS = ARTICLES | words("your this that these those each every any another some no whose which")
PREPOSITIONS = words("to on onto at for from into in toward towards against upon with down up through via")

PARTICLES = words("up down back out off over away")
DIRECTIONS = words("north south east west northeast northwest southeast southwest")

SPEAKER = words("i we")
MYSELF = words("me myself self i")
THIRD_PERSON = words("he she they")
OBJECT_PRONOUNS = words("him her them it there")
OTHER_PEOPLE = THIRD_PERSON | words("""
    you u it somebody someone anybody anyone everybody everyone nobody people who whoever guys all y'all
""")

LINKING_VERBS = words("is are was were isn't seems seem sounds looks means has had would makes")
HELPING_VERBS = words("will shall should must can is are am be to")

INTENT = words("""
    i we am are will shall be want wanna wish like love choose chose decide decided elect opt intend plan
    going gonna to let us me have must need order command ask tell hereby do try attempt
    proceed continue keep start begin go ahead think guess reckon suppose confirm
""")
"""Words that lead up to what the writer means to do."""

ASIDES = words("""
    please pls plz kindly thanks thank ok okay k alright right well fine yes yeah yep sure hi hello hey
    dear gm mod dm sorry oops oh ah um hmm meh eh anyway anyways anyhow whatever just simply now again also
    too first firstly second secondly third next last lastly finally afterwards additionally instead rather
    actually wait tonight today this time night day turn round phase for still therefore thus hence
    either both each all together here back officially order orders action actions stone lol btw as
""")
"""Words that change nothing about an order."""

NEGATIONS = words("not never no nor neither without refuse nobody stop avoid against hate than")
HEDGES = words(
    "probably maybe perhaps possibly hopefully likely leaning tempted inclined considering thinking"
)
PREDICTIONS = words("might may could would tomorrow later eventually someday soon hope hoping expect bet")
PAST = words("did was were had yesterday earlier already previously ago been almost nearly")
REPORTS = words("""
    said says say saying told tells asked asks wrote writes claims claimed suggests suggested wants wanted
    thinks heard urged advised promised threatened example eg
""")
QUESTION_WORDS = words("what why how who whom which where whether")
INVERTED = words("can could may might should shall would will do does did is are am was were have has")
CONDITIONS = words("if unless provided providing assuming otherwise else depending when whenever once")
REASONS = words("because cause coz cuz bc since before lest although though whereas")

REDIRECTIONS = words("""
    of who whom whoever whichever that which except besides not than like near beside behind anyone anybody
    someone somebody everyone everybody one other others is was nobody neither
""")
"""After these, a name is not what the verb acts on: "the friend of Ada", "anyone except Ada"."""

INSTRUMENT_VERBS = words("use using spend spending expend crush crushing burn break smash shatter")
"""These lead up to the real order: "use a stone to kill Ada"."""

CHANGING = words("change changing switch switching move moving")

REAL_LIFE = words("""
    monday tuesday wednesday thursday friday saturday sunday tomorrow weekend holiday vacation house you
    post posting thread email phone orders report reminder reminders deadline apologies regards
""")
"""These are about the players' own lives, or about the running of the game."""

_TIMES = words("night day turn time round game week")

SMALL_WORDS = FUNCTION_WORDS | ASIDES | INTENT | DETERMINERS
COMMON_WORDS = SMALL_WORDS | ORDINARY_WORDS


def names_past_time(phrase: list[str]) -> bool:
    """As in "last night", but not "like last night"."""
    triples = zip(["", *phrase], phrase, phrase[1:], strict=False)
    return any(
        word == "last" and after in _TIMES and before not in ("like", "as", "for")
        for before, word, after in triples
    )


def names_next_time(phrase: list[str]) -> bool:
    """As in "next turn". But "on my next turn" is how an order is sent ahead."""
    triples = zip(["", *phrase], phrase, phrase[1:], strict=False)
    return any(word == "next" and after in _TIMES and before != "my" for before, word, after in triples)


def is_filler(word: str) -> bool:
    """It may stand anywhere in an order: an aside, an adverb, a number in a list or a mark."""
    return word in ASIDES or not word[:1].isalpha() or (word.endswith("ly") and word not in HEDGES)
