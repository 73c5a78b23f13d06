"""Untidy orders, read by the game's own grammar. The writer is Ebba. The readings are model-labelled."""

from tests.parsers.orders.games import read_in
from tests.parsers.orders.grammars import cases

GAME = "trekongedommer"


@cases(r"""
    hiya, sorry this is late!! protect hilde pls x => protect(Hilde)
    For tonight I would like to investigate Magnus, he's been way too quiet. => scan(Magnus)
    Night 2 actions:\n1. Guard myself\n2. Check Espen\n\nthx => protect(Ebba); scan(Espen)
    Please to kill Egil. Thank you very much => kill(Egil)
    gonna burn both stones: rez hans + protect hans => resurrect(Hans); protect(Hans)
    Kill: Mona\nProtect: nobody => kill(Mona)
    scan -> Milo => scan(Milo)
    Target for my scan is Elsa => scan(Elsa)
    Forget what I said about Hugo, scan Hilde instead => scan(Hilde)
    Change my scan from Hugo to Hilde please => scan(Hilde)
    protect Erik (he's my king) and scan Mira (don't trust her) => protect(Erik); scan(Mira)
    No action from me tonight, saving up. => hold()
    Kill Hakon. Sorry Hakon! => kill(Hakon)
    I don't trust Mads so I'm scanning him => scan(Mads)
    Not sure it's wise but kill Magnus => kill(Magnus)
    I have no idea who to pick, let's just scan Hans => scan(Hans)
    SCAN HUGO!!!! AND PROTECT ME!!! => scan(Hugo); protect(Ebba)
    ping milo - "are you meer?" => ping(Milo, are you meer?)
    I was going to kill Hugo but I'll scan him instead => scan(Hugo)
    Rather than kill Mona, I'll protect Erik => protect(Erik)
    kill Hans\n\nedit: make it Hakon => kill(Hakon)
    Protect Erik. If he is already dead then protect me. => ?
    scan Hugo, or failing that Hilde => ?
    kill whoever voted for me last => ?
    kill one of Mira and Mona, you pick => ?
    protect the king => ?
    scan H => ?
    Does protect stop Dod's kill as well? => talk
    how many stones do i have left => talk
    I can't decide whether to scan Hugo, will write later => talk
    Thanks for the result. So Hugo tried to kill me, interesting. => talk
    I'm not going to kill Mira after all => talk
    Whoever killed Hans will pay for it => talk
    Someone should really scan Magnus => talk
    I'll check my mail again on Sunday => talk
    Erik asked me to protect him but I refuse => talk
    my scan of Hugo came back as Baron, right? => talk
    scan Hugo, sorry, Hilde => ?
    kill Hugo. Oops, Erik => ?
    kill Hugo. Actually Erik => ?
    kill Hugo\n*Erik => ?
    kill Hugo -> Erik => ?
    kill Hugo, sorry Hugo => kill(Hugo)
    kill Hugo\n\n*Ebba* => kill(Hugo)
    kill Hugo\n\nSorry!\nEbba => kill(Hugo)
    kill Hugo and make it quick => kill(Hugo)
    protect Erik in case Dod attacks him => protect(Erik)
    protect Erik for fear they attack him => protect(Erik)
    protect Erik for as long as possible => protect(Erik)
    In case Hugo survives, kill Mira => ?
    I'm moving my protection from Hugo => ?
    move my protection from Hugo to Erik => protect(Erik)
    Next night kill Erik => ?
    scan Hugo. Killing Erik can wait => scan(Hugo)
""")
def test_by_mail(text, expected):
    assert read_in(GAME, text) == expected


@cases(r"""
    That claim makes no sense at all.\n\n«VOTE: Magnus» => vote(Magnus)
    «unvote» «vote hilde» sorry hugo => unvote(); vote(Hilde)
    «Vote - Espen» => vote(Espen)
    «vote:hakon» => vote(Hakon)
    «Voting Mads» => vote(Mads)
    «I vote to lynch Egil» => vote(Egil)
    «Lynch Mona» => vote(Mona)
    «Vote Hugo» (L-1, careful everyone) => vote(Hugo)
    «VOET: Helga» => vote(Helga)
    «Vote: no-lynch» => vote(No Lynch)
    «Changing my vote to Elsa» => vote(Elsa)
    «Unvote Hans, Vote Hakon» => unvote(); vote(Hakon)
    «Vote: Hans» wait no, wrong H. «Vote: Hakon» => vote(Hans); vote(Hakon)
    ##Vote: @Magnus => vote(Magnus)
    «My vote goes to Mira» => vote(Mira)
    «I give my vote for Dagny» => vote(Dagny)
    vote hugo lol => vote(Hugo)
    VOTE MAGNUS => vote(Magnus)
    Unvote for now, need to reread => ?
    «Moving my vote off Hugo» => ?
    «My vote on Hugo was a joke» => talk
    ok I vote Hilde => vote(Hilde)
    Sorry for my english. I am not sure but\nvote: Espen => vote(Espen)
    I withdraw my vote. => unvote()
    /vote Egil => vote(Egil)
    I'm switching my vote to Mona => ?
    «Vote: Ma» => ?
    «Vote Hugo or Hans», don't care which => ?
    «vote: the quiet one» => ?
    Why is nobody voting Hugo? => talk
    I'd rather not lynch Mira today => talk
    «FoS: Hugo» => talk
    Hugo voted Mira, then Mira voted Hugo. OMGUS much? => talk
    Who should I vote for, Hans or Hakon? => talk
    Don't vote yet, we have three days => talk
    Can we get a vote count? => talk
    Happy to vote Magnus or Mads at deadline => talk
    Vote Hugo? Are you serious? => talk
    I'm keeping my vote where it is => talk
    Hans, unvote, he's at L-1! => talk
    «Do NOT lynch Erik» => talk
    Lynch all liars, I always say => talk
""")
def test_in_the_thread(text, expected):
    assert read_in(GAME, text, in_thread=True) == expected
