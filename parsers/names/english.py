"""Words that follow a verb without naming anybody."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRONOUNS = _words("""
    anybody anyone anything everybody everyone everything he her hers herself him himself his i it its
    itself me mine my myself nobody none nothing one other others our ours ourselves she somebody someone
    something that the their theirs them themselves these they this those us we what who whoever whom you
    your yours yourself
""")

AFTER_A_NAME = _words("and because instead please pls plz thanks today tonight")

_OTHER_SMALL_WORDS = _words("""
    a about above across after again against all almost along already also although always am among an
    another any anyway are around as at away back be been before behind being below beside between both but
    by can cannot could did didn do does doesn doing down during each either else enough even ever except
    few for from had has have having here how however if im in inside into is isn just least less many may
    maybe might more most much must near neither never next no nor not now of off on once only onto or out
    over own per plus rather same should since so some soon still such than then there though through thru
    till to tomorrow too toward towards under unless until up upon very via was were whatever when where
    whether which while whose why will with within without would yes yesterday yet
""")
FUNCTION_WORDS = PRONOUNS | AFTER_A_NAME | _OTHER_SMALL_WORDS

TITLES = _words("captain dame doctor dr king lady lord miss mr mrs ms prince princess queen saint sir st")
OPENERS = TITLES | {"the"}

ORDINARY_WORDS = _words("""
    act action actually agree ahead alive alone analysis answer ask attention bad based believe best better
    big bit blindly bother business call care case cast certainly chance change choice claim clear clearly
    close come coming correct count counts damn day days dead deadline deal definitely directly doubt early
    easy end exactly fact fair far fast feel finally find fine first five forever four free friend fun game
    gets give go goes going gone good got great guy guys half hammer happen happens happy hard head help
    high history home honestly hope hour hours idea immediately info issue joke keep kill kind kinda know
    lame last late later lazy lead leader leave left less let life light like line list listen little live
    long look looks lost lot lots love low luck lurker lurkers lynch made mafia make makes man matter mean
    means meant men mind mod moment money mostly move name need needs new nice night nights note novote
    number obviously offer often okay old open opinion order orders otherwise part pass past pattern people
    perhaps person phase pick place plan play player players point possibly post power pressure pretty
    probably problem properly put question quick quickly quiet quit quite random randomly read ready real
    really reason reasons record rest result right role room round rule rules run safe said say scum second
    see seem seems self sense seriously set short side simply slot sorry sort sound spree stand stands start
    stay stays step stop stuff sure switch take talk tally target team tell ten test theory thing things
    think third thought thread three time times top total totally town true try turn twice two unvote use
    usually view vote votes wagon wait want wants war wasted way weak week well went whole win wisely word
    words work world worse worst worth wrong yeah year
""")

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {str(number): word for number, word in enumerate(_COUNTING.split())}
DIGITS = {word: digits for digits, word in NUMBER_WORDS.items()}
