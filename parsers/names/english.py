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

FUNCTION_WORDS = (
    PRONOUNS
    | AFTER_A_NAME
    | _words("""
    a about above across after again against all almost along already also although always am among an
    another any anyway are around as at away back be been before behind being below beside between both but
    by can cannot could did didn do does doesn doing down during each either else enough even ever except
    few for from had has have having here how however if im in inside into is isn just least less many may
    maybe might more most much must near neither never next no nor not now of off on once only onto or out
    over own per plus rather same should since so some soon still such than then there though through till
    to tomorrow too toward towards under unless until up upon very via was were whatever when where whether
    which while whose why will with within without would yes yesterday yet
""")
)

TITLES = _words("captain dame doctor dr king lady lord miss mr mrs ms prince princess queen saint sir st")

ORDINARY_WORDS = _words("""
    act action ahead analysis answer bad based best better big bit call care case cast chance change choice
    claim clear close come coming correct count counts day days dead deadline doubt early easy end fact fair
    far fast feel fine first five four free friend fun game gets give go goes going gone good got great guy
    guys half hammer happy hard head help high history home hope hour hours idea info kill kind know last
    late later lead leader left let life light like line list little live long look lost lot love low lurker
    lurkers luck lynch made mafia make man matter mean men mind mod moment money move name need new nice
    night nights note novote number okay old open order orders part pass past pattern people person phase place
    plan play player players point post power pressure pretty question quick quickly quiet random randomly
    read ready real really reason record rest result right role room round rule rules run safe said say scum
    second see seems self set short side slot sorry sound stand stands start stay stays step stop stuff sure
    switch take talk tally target team tell ten test thing things think third thought thread three time
    times top total town true try turn two unvote use view vote votes wagon wait want war way week well went
    whole win wisely word words work world worth wrong year
""")

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {str(number): word for number, word in enumerate(_COUNTING.split())}
DIGITS = {word: digits for digits, word in NUMBER_WORDS.items()}
