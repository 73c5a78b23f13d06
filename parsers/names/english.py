"""Words that follow a verb without naming anybody."""

FUNCTION_WORDS = frozenset(
    """
    a about above across after again against all almost along already also although always am among an and
    another any anybody anyone anything anyway are around as at away back be because been before behind being
    below beside between both but by can cannot could did didn do does doesn doing down during each either
    else enough even ever everybody everyone everything except few for from had has have having he her here
    hers herself him himself his how however i if im in inside instead into is isn it its itself just least
    less many may maybe me might mine more most much must my myself near neither never next no nobody none
    nor not nothing now of off on once one only onto or other others our ours ourselves out over own per
    please pls plus plz rather same she should since so some somebody someone something soon still such than
    thanks that the their theirs them themselves then there these they this those though through till to
    today tomorrow tonight too toward towards under unless until up upon us very via was we were what
    whatever when where whether which while who whoever whom whose why will with within without would yes
    yesterday yet you your yours yourself
    """.split()  # noqa: SIM905
)

TITLES = frozenset(
    "captain dame doctor dr king lady lord miss mr mrs ms prince princess queen saint sir st".split()  # noqa: SIM905
)

ORDINARY_WORDS = frozenset(
    """
    act action ahead analysis answer bad based best better big bit call care case cast chance change choice
    claim clear close come coming correct count counts day days dead deadline doubt early easy end fact fair
    far fast feel fine first five four free friend fun game gets give go goes going gone good got great guy
    guys half hammer happy hard head help high history home hope hour hours idea info kill kind know last
    late later lead leader left let life light like line list little live long look lost lot love low lurker
    lurkers luck lynch made mafia make man matter mean men mind mod moment money move name need new nice
    night nights note number okay old open order orders part pass past pattern people person phase place
    plan play player players point post power pressure pretty question quick quickly quiet random randomly
    read ready real really reason record rest result right role room round rule rules run safe said say scum
    second see seems self set short side slot sorry sound stand stands start stay stays step stop stuff sure
    switch take talk tally target team tell ten test thing things think third thought thread three time
    times top total town true try turn two unvote use view vote votes wagon wait want war way week well went
    whole win wisely word words work world worth wrong year
    """.split()  # noqa: SIM905
)
