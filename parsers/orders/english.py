"""The English around an order, as data: each word or set phrase under the parts that it can play.

A phrase is written with underscores, and its parts are its own, whatever its words are alone: the "not" of
do_not_forget refuses nothing. Contractions are spelt out. A word that ends in + stands for all its forms.
"""

from enum import Enum, auto

from parsers.orders.inflection import IRREGULAR_PAST, Form, inflections


class W(str, Enum):  # noqa: UP042 - its members hash as fast as strings do
    """A part that a word can play. The name is short because every rule is written in these."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name

    # What parts and joins clauses.
    STOP = auto()
    BREAK = auto()  # a line break
    PAUSE = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    REASON = auto()
    RELATIVE = auto()
    IF = auto()
    CONTRAST = auto()

    # Who is spoken of.
    WE = auto()  # the writer, as subject
    ME = auto()
    HE = auto()
    HIM = auto()
    OTHERS = auto()
    THAT = auto()  # points back, perhaps at an order
    MY = auto()
    ARTICLE = auto()
    PREPOSITION = auto()
    BESIDE = auto()  # the name after it is not the one meant
    SOURCE = auto()
    EXCEPT = auto()

    # How a verb is meant.
    BE = auto()
    AUXILIARY = auto()
    WILL = auto()
    MAY = auto()
    WANT = auto()
    INTENT = auto()  # leads up to what the writer means to do
    USING = auto()  # its object is only the means: "use a stone to"
    MOTION = auto()  # going somewhere to do a thing is doing both
    NOT = auto()
    NOBODY = auto()
    HEDGE = auto()
    PAST = auto()
    AGO = auto()
    NOW = auto()
    NEXT = auto()  # may be the phase in hand
    LATER = auto()
    MUSING = auto()  # says that what follows is no order
    PRETENCE = auto()  # makes a marked vote no vote
    REPORT = auto()
    TELLING = auto()  # introduces words to pass on
    ASKING = auto()  # opens a question
    VAGUE = auto()

    # What is said about orders.
    MEANT = auto()  # puts right what came just before
    UNDO = auto()  # takes back what came before
    SLIP = auto()  # may do either
    INSTEAD = auto()
    CHANGE = auto()
    CANCEL = auto()
    KEEP = auto()
    ADD = auto()
    REMAINDER = auto()
    REPEAT = auto()
    LIKEWISE = auto()
    ORDERS = auto()  # names for orders as such
    MAIL = auto()
    ALL = auto()
    WAVER = auto()

    # What changes nothing.
    FILLER = auto()  # may stand anywhere in an order
    COURTESY = auto()
    PRAISE = auto()
    FLOURISH = auto()  # an exclamation that stands by an order
    SIGN_OFF = auto()  # what follows it is a signature
    LEGAL = auto()  # two in a paragraph make it a disclaimer
    LIFE = auto()  # of the players' lives, or the running of the game
    FIELD = auto()  # labels a part of an order in a form
    LEDGER = auto()  # labels a line that holds no order
    MEASURE = auto()  # what a number counts, when it is no part of an order
    OWNED = auto()  # to act on a player's is to act on the player

    # Verbs that are not the game's own.
    LIGHT = auto()  # so common that it is the game's verb only with a plain object
    STATE = auto()  # of thought, feeling or manner: it commands nothing
    DEED = auto()  # it commands something, which may be for the GM to rule on

    # Known by their shape.
    NUMBER = auto()
    QUOTE = auto()  # a whole quotation


_WORDS = {
    W.STOP: ". ! ? ;",
    W.PAUSE: ", - ( ) [ ] { } ... | / : =",
    W.AND: """and then plus + while whilst meanwhile afterwards after_that after_which followed_by
        as_well_as and_after after_this""",
    W.OR: "or or_else failing_that alternatively",
    W.BUT: "but whereas",
    W.SO: "so therefore thus hence which_is_why that_is_why so_that",
    W.REASON: """because cause coz cuz cos bc since before after in_case just_in_case lest now_that
        seeing_as given_that even_if even_though for_fear no_matter in_the_hope hoping_that as_if until
        till for_when if_i_were""",
    W.RELATIVE: "who which where whose",
    W.IF: """if unless provided providing assuming supposing otherwise depending depends when whenever
        once as_long_as so_long_as as_soon_as on_condition on_the_condition in_the_event should_he
        should_she should_they should_it should_anyone should_there in_which_case in_that_case if_so
        if_not subject_to contingent conditional""",
    W.CONTRAST: """although though tho altho however then_again on_the_other_hand mind_you that_said
        having_said_that""",
    W.WE: "i we",
    W.ME: "me myself self us yours_truly",
    W.HE: "he she they",
    W.HIM: "him her them it there himself herself",
    W.OTHERS: "you u ya somebody someone anybody anyone everybody everyone people guys y'all folks",
    W.THAT: "that it this those these that_one this_one the_above the_last_bit that_bit that_part",
    W.MY: "my our mine",
    W.ARTICLE: "a an the my our his her their its this that those these your",
    W.PREPOSITION: """to on onto at for from into in inside within toward towards against vs versus upon
        with down up through via by of off over about as along across out around after per without
        targeting""",
    W.BESIDE: "near behind past beyond away_from opposite between outside under above below like than",
    W.SOURCE: "from off out_of off_of",
    W.EXCEPT: """not no without except except_for excluding minus bar apart_from other_than instead_of
        rather_than in_place_of but_not leaving""",
    W.BE: "am is are be being 's get gets getting",
    W.AUXILIARY: """am is are 's was were be been has have had do does did will shall would can could may
        might should must can_wait""",
    W.WILL: "will shall must going_to gonna is_to are_to has_to have_to needs_to",
    W.MAY: "can could may should would",
    W.WANT: "want wanna wish would_like would_love like_to love_to need have please make_sure see_that",
    W.INTENT: """am are is 's be do does to want wants wanna wish wishes would_like would_love like_to
        love_to would_better had_better would_rather would_prefer prefer choose+ choice pick+ decide
        decided deciding have_decided has_decided have_chosen elect+ opt+ intend+ plan planning gotta
        got_to let lets have has having need needs order+ command+ instruct+ tell ask try tries trying
        attempt attempts proceed+ continue continues keep keeps start starts starting begin begins go goes
        going go_ahead go_with going_with think guess reckon suppose confirm confirming submit submitting
        declare use uses using spend spends spending expend burn burning crush crushing send sends sending
        set sets put puts putting place placing give gives giving get gets getting make makes making take
        takes taking perform cast casting head heads heading move moves march marches ride rides come
        comes you_to you_can put_me_down put_me_in mark_me_down lock_in locking_in time_to do_not_forget
        remember_to be_sure might_as_well may_as_well why_not stick_with sticking_with settled_on request
        requesting doing see_to_it receives lay onward sooner would_sooner run runs running add leave
        what_i_am_doing_is what_i_am_actually_doing_is what_i_will_do_is what_i_want_is
        what_i_would_like_is all_i_want_is see_if ask_if wanting possible happy_to""",
    W.USING: "use uses using spend spends spending expend burn burning crush crushing break smash shatter",
    W.MOTION: """go+ move+ head+ ride+ march+ walk+ run+ travel+ send+ step+ sneak+ dash+ rush+ sprint+
        advance+ return+ fly+ creep+ stay+ slip+ hurry+""",
    W.NOT: """not never no nor neither refuse refuses without avoid instead_of rather_than no_longer
        no_way no_need nah nope""",
    W.NOBODY: "nobody no_one noone none nothing n_/_a",
    W.HEDGE: """probably prob prolly maybe perhaps possibly likely might leaning lean tempted inclined
        considering consider thinking_of thinking_about thinking toying wondering tentatively tentative
        pencil pencilled provisionally half_a_mind half_minded debating torn ideally mulling""",
    W.PAST: """was were did had been have_been already previously earlier almost nearly should_have
        could_have would_have wish_i originally""",
    W.AGO: """yesterday ago last_night last_turn last_round last_time last_week last_game last_phase
        last_day last_season""",
    W.NOW: """tonight today now this_time this_night this_turn this_round this_phase for_now right_now
        for_the_moment""",
    W.NEXT: "tomorrow next_night next_turn next_round next_day next_phase next_season",
    W.LATER: """later eventually someday some_day one_day soon next_week next_time next_game long_term
        longer_term long_run down_the_line down_the_road future at_some_point sooner_or_later
        couple_of_rounds couple_of_turns couple_of_nights couple_of_days few_rounds few_turns few_nights
        few_days endgame can_wait later_on""",
    W.MUSING: """note_to_self thinking_aloud thinking_out_loud hypothetically hypothetical imagine
        for_example example eg e_._g in_theory not_an_order not_my_order not_my_orders not_orders
        not_a_move not_my_move not_my_turn draft brainstorming spitballing pretend let_us_say what_if""",
    W.PRETENCE: "fake pseudo mock pre non intent_to",
    W.REPORT: """say+ told tells telling asked asks asking wrote writes claim+ suggest+ thinks thought
        heard hear urge+ advise+ promise+ threaten+ bet expect+ predict+ suspect+ doubt+ hope+ fear+
        worry+ assume+ believe+ wonder+ reckons according apparently rumour rumor mention+ know+ knew
        whether""",
    W.TELLING: """note message word letter tell say read pass carry send deliver relay forward whisper
        ping words saying""",
    W.ASKING: "what why how who whom which where when whether",
    W.VAGUE: """some few several most many bunch handful lots lot couple enough bit little chunk part
        portion third quarter roughly approximately or_so ish at_least at_most whoever whomever whichever
        whatever wherever anyone anybody someone somebody something somewhere anywhere either random
        randomly one_of spare majority bulk all_but""",
    W.MEANT: """i_mean i_meant meant make_that make_it should_say should_read should_have_said
        should_have_been correction or_rather typo edit change_that change_it switch_that switch_it
        swap_that let_us_make_that let_us_make_it that_should_be it_should_be""",
    W.UNDO: """no_wait wait_no scratch_that scrap_that strike_that belay_that never_mind nevermind nvm
        actually_no no_actually no_sorry sorry_no changed_my_mind change_my_mind changing_my_mind
        change_of_plan change_of_plans change_of_heart second_thought second_thoughts on_reflection
        other_way_round other_way_around new_plan wrong_name wrong_one take_that_back take_it_back
        backwards got_that_wrong got_it_wrong clean_slate start_over start_again""",
    W.SLIP: "sorry oops whoops oop actually wait hang_on hold_on no wrong my_bad ugh er erm um",
    W.INSTEAD: "instead",
    W.CHANGE: """change changing switch switching swap swapping redirect retarget replace amend update
        shift shifting move moving transfer""",
    W.CANCEL: """cancel cancelling canceling withdraw withdrawing retract retracting rescind revoke scrap
        scratch strike nix undo ignore disregard forget drop dropping delete remove void abort belay skip
        bin ditch call_off calling_off take_back taking_back hold_off tear_up""",
    W.KEEP: """stays stay stands stand remains remain keep keeping leave unchanged no_change no_changes
        as_is as_it_is as_they_are as_before as_sent happy_with stick_with sticking_with still_good
        still_on is_fine are_fine stays_the_same stay_the_same is_the_same""",
    W.ADD: """also too as_well add adding additionally in_addition on_top_of_that oh_and forgot
        one_more_thing on_top_of besides alongside""",
    W.REMAINDER: "other second remaining rest else last_one 2nd",
    W.REPEAT: """same_as_last_night same_as_last_turn same_as_last_time same_as_last_round
        same_as_yesterday same_as_before same_again same_orders same_order same_action same_thing
        same_target repeat as_last_night as_last_turn as_last_time like_last_night like_last_turn
        like_last_time ditto the_usual""",
    W.LIKEWISE: "the_same likewise too as_well also follows follow",
    W.ORDERS: """order orders action actions move plan request requests submission choice pick
        instructions decision""",
    W.MAIL: "email e_mail mail message post pm note what_i_sent what_i_said what_i_wrote previous",
    W.ALL: "all everything both all_that all_of_that all_of_it",
    W.WAVER: """hmm hm hmmm hmmmm argh agh gah dunno idk unsure undecided not_sure not_so_sure
        not_certain not_convinced do_not_know no_idea can_not_decide two_minds your_call up_to_you
        you_decide you_pick you_choose your_choice your_judgement your_judgment surprise_me kidding joking
        joke jk or_not cold_feet coin sleep_on_it think_about_it bad_idea mistake stupid silly dumb
        reconsider rethink not_final not_yet yet thoughts let_me_think get_back_to_you""",
    W.FILLER: """please pls plz kindly ok okay k alright right well fine yes yeah yep sure oh ah aw meh eh
        anyway anyways anyhow just now again also too first second next lastly finally tonight tonite
        today this_time this_night this_turn this_round this_phase this_season this_week this_one_time
        for_now for_the_moment for_the_time_being right_now night day turn round phase season still here
        back hereby lol lmao haha ha hah heh btw fyi ooc ic ps p_._s actual own new usual as_usual
        as_always as_planned as_promised as_agreed as_discussed if_possible if_i_may if_you_please
        if_you_would if_you_can if_you_could if_you_will if_that_is_ok if_that_is_okay if_that_is_alright
        if_you_do_not_mind when_you_get_a_chance of_course for_sure after_all at_once once_more once_again
        one_more_time straight together each both all very really only even for_me for_us to_be_clear
        in_short in_other_words tl_;_dr tldr for_the_record my_next_turn as_well instead actually one
        other another for_good to_death from_the_dead to_life as_long_as_possible a_go a_look quick
        separately final official more main free standard swift single whatever_happens whatever_you_do
        either_way regardless no_matter_what forth away ahead best good safest obvious pretty_please
        so_far at_last first_thing hard fast twice_over outright there once safe alive confirm last who
        ones whom that_is_to_say which_is_to_say if_that_is_allowed if_that_is_possible if_that_is_fine
        while_i_am_at_it""",
    W.COURTESY: """hi hiya hello hey heya howdy yo greetings dear morning evening afternoon
        good_morning good_evening good_afternoon good_night goodnight night_night gm mod dm moderator all
        everyone folks guys there thanks thank_you thankyou thx ty tia ta cheers regards best_wishes best
        kind_regards warm_regards sincerely yours many_thanks thanks_a_lot thanks_so_much
        thank_you_very_much thank_you_so_much in_advance much_appreciated much_obliged for_running
        for_hosting for_modding sorry apologies please bye goodbye later_all see_you see_ya talk_soon
        speak_soon take_care good_luck gl hf gg have_fun have_a_good_one have_a_good have_a_nice
        have_a_great have_a_lovely happy_new_year merry_christmas x xx xo xoxo sent_from_my get_outlook
        that_is_all that_is_it that_is_me that_is_everything nothing_else nothing_more no_worries no_rush
        no_problem no_hard_feelings nothing_personal no_offence no_offense over_to over_and_out done
        end_of_turn got_it noted understood will_do sounds_good great cool nice perfect mate friend pal""",
    W.PRAISE: "nice great good cool lovely brilliant lucky bad poor",
    W.FLOURISH: """fingers_crossed wish_me_luck here_goes here_goes_nothing here_we_go let_us_go
        let_us_do_this let_us_do_it do_it yolo worth_a_shot worth_a_try why_not go_for_it bring_it_on
        make_it_quick make_it_hurt make_it_count make_it_so make_it_happen make_it_look make_it_painful
        make_it_messy lock_it_in locked_in final_answer i_mean_it that_is_final no_regrets no_mercy
        no_doubt no_question no_change_of_heart trust_me gut_feeling gut hunch vibes wow wild ouch oof
        yikes phew rip boom die sigh whew yay woo huzzah hooray mwahaha muahaha revenge payback simple
        easy boring sus scum classic typical brutal enjoy sweet_dreams sleep_well sleep_tight we_will_see
        let_us_see see_what_happens see_how_it_goes so_be_it oh_well ah_well screw_it sod_it what_the_hell
        deal_with_it take_that go_get can_not_wait better_safe enough_said end_of_story keep_it_for_later
        save_it_for_later and_all_that""",
    W.SIGN_OFF: "cheers regards best_wishes kind_regards warm_regards sincerely sent_from_my get_outlook",
    W.LEGAL: """confidential confidentiality privileged intended_recipient addressee unauthorised
        unauthorized prohibited in_error disclaimer liability registered_office viruses attachments
        notify_the_sender the_environment printing solely""",
    W.LIFE: """monday tuesday wednesday thursday friday saturday sunday weekend holiday vacation work job
        office meeting exam exams school class kids baby family wife husband dinner lunch breakfast bed
        train bus flight airport phone laptop internet wifi signal inbox spam email mail post posting
        thread forum online offline deadline rules rulebook report writeup write_up flavour flavor reread
        typo typos english format formatting dentist doctor hospital delay late real_life irl postgame
        reminder spreadsheet maths math dog cat coffee question questions real_move actual_post real_post
        real_orders proper_orders actual_move""",
    W.FIELD: """action actions ability power target targets who whom unit units hero where destination
        direction troops forces weapon amount order orders command square area location region item
        recipient message text to from with what ruler lord name class origin source force""",
    W.LEDGER: """reason reasons reasoning why rationale player name role character class gold treasury
        hp ac income upkeep collect collection balance total totals stock stockpile resources left
        remaining status cost costs stats roll rolls init initiative date subject game""",
    W.MEASURE: """gold golds gp coins hp ac damage dmg defence defense points hit bonus pm am night day
        turn round phase action""",
    W.OWNED: """life role alignment identity loyalty body corpse back door head skull face throat neck
        chest ribs legs knees side way direction house room hands square position forces army troops""",
    W.LIGHT: """take+ make+ go+ get+ put+ keep+ hold+ run+ head+ move+ check+ pass+ give+ send+ try+ use+
        work+ help+ wait+ stay+ leave+ follow+ lead+ bring+ save+ hit+ stop+ pick+ step+ return+ rest+
        drop+ set+ look+ lay+ place+ order+ force+ command+ accept+ join+ reply+ respond+ message+ write+
        continue+ learn+ sleep+ spend+ pay+ buy+ offer+ raise+ claim+ carry+ slip+ race+ rush+ hurry+
        hand+ settle+ eat+ rule+ remain+ enter+ grab+ mine+ fall+ turn+ change+ cover+ watch+ read+ back+
        find+ see+ stand+ pour+ press+ push+ train+ open+ do+ tell+""",
    W.STATE: """agree+ apologise+ apologize+ appreciate+ care+ deserve+ enjoy+ feel+ felt laugh+ lie+
        lying like+ love+ hate+ mind+ miss+ realise+ realize+ remember+ seem+ sound+ look+ smell+ trust+
        understand+ regret+ mean+ figure+ notice+ owe+ risk+ survive+ live+ win+ lose+ learn+ need+ want+
        wish+ think+ guess+ see+ got have+ has afford matter+ cost+ ought act+ vote+ lurk+ post+ play+
        happen+ explain+ blame+ nod+ sigh+ smile+ grin+ cheer+ brood+ cackle+ chuckle+ frown+ gaze+ glare+
        grit+ grumble+ mutter+ ponder+ scowl+ shrug+ smirk+ snarl+ sneer+ stare+ growl+ roar+ rasp+
        whisper+ shout+ bellow+ hiss+ spit+ swear+ yell+ cry+ bark+ murmur+ wink+ bow+ wave+ point+ eye+
        glance+ watch+ listen+ sit+ stand+ rise+ lean+ plant+ wipe+ crack+ heft+ grip+ tighten+ brace+
        breathe+ pause+ yawn+ stretch+ pace+ drum+ tap+ stroke+ narrow+ square+ steady+ wake+ stir+ dream+
        groan+ wince+ snort+""",
    W.DEED: """ambush+ arrest+ assassinate+ bargain+ barricade+ befriend+ besiege+ bless+ block+ bluff+
        break+ bribe+ build+ burn+ bury+ capture+ carve+ challenge+ charm+ chase+ climb+ collapse+
        conjure+ construct+ convince+ craft+ curse+ dance+ demand+ destroy+ dig+ disguise+ dispel+ dive+
        drink+ enchant+ erect+ escort+ establish+ examine+ feed+ fish+ flood+ fortify+ found harvest+
        heal+ host+ inspect+ interrogate+ intimidate+ invite+ jump+ kidnap+ leap+ lure+ marry+ meditate+
        mend+ negotiate+ organise+ organize+ persuade+ poison+ pray+ preach+ proclaim+ rally+ rebuild+
        repair+ rescue+ research+ sabotage+ sacrifice+ scry+ seal+ seduce+ sing+ spy+ steal+ study+
        summon+ survey+ swim+ tame+ taunt+ tax+ teach+ throw+ torture+ track+ visit+ ward+ dodge+
        commission+""",
}

Parts = frozenset[W]


def _entries() -> dict[str, Parts]:
    found: dict[str, set[W]] = {word: {W.PAST} for word in IRREGULAR_PAST}
    for part, entries in _WORDS.items():
        for entry in entries.split():
            base = entry.removesuffix("+") or entry
            found.setdefault(base, set()).add(part)
            for word, form in inflections(base).items() if base != entry else ():
                found.setdefault(word, set()).update([part, W.PAST] if form is Form.PAST else [part])
    return {entry: frozenset(parts) for entry, parts in found.items()}


PARTS = _entries()
"""By word, or by phrase with its underscores."""
PHRASE_STARTS = {entry[:at] for entry in PARTS for at, letter in enumerate(entry) if letter == "_"}

CONTENT = frozenset(
    {W.LIFE, W.LEDGER, W.OWNED, W.LIGHT, W.MOTION, W.STATE, W.DEED, W.REPORT, W.PAST}
    | {W.TELLING, W.REMAINDER, W.MAIL, W.LEGAL, W.LIKEWISE, W.PRAISE}
)
"""A word with no part beyond these is a word of substance, as an unknown one is."""
