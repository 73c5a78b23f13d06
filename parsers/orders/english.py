"""The English around an order, as data: each word or set phrase under the parts that it can play.

A phrase is written with underscores, and its parts are its own, whatever its words are alone: the "not" of
do_not_forget refuses nothing. Contractions are spelt out. A word that ends in + stands for all its forms.
"""

import re
from functools import lru_cache

from parsers.orders.inflection import inflections
from parsers.orders.numbers import is_number
from parsers.orders.parts import VERBS, W
from parsers.orders.words import QUOTATION

_WORDS = {
    W.STOP: ". ! ? ;",
    W.PAUSE: ", - ( ) [ ] { } ... | / : = #",
    W.AND: """and then plus + while whilst meanwhile afterwards after_that after_which followed_by as_well_as
        and_after after_this when_it_is_finished when_that_is_done once_that_is_done thereafter
        while_that_is_going_on while_that_happens""",
    W.OR: "or or_else failing_that alternatively",
    W.BUT: "but whereas",
    W.SO: "so therefore thus hence which_is_why that_is_why",
    W.REASON: """because cause coz cuz cos bc since before after in_case just_in_case lest now_that seeing_as
        given_that even_if even_though for_fear no_matter in_the_hope hoping_that as_if until till for_when
        if_i_were let_me_know_if we_will_see_if sorry_if sorry_in_advance_if apologies_if
        apologies_in_advance_if""",
    W.RELATIVE: "who which where whose whom what",
    W.IF: """if unless provided providing assuming supposing otherwise depending depends when whenever once
        as_long_as so_long_as as_soon_as on_condition on_the_condition in_the_event should_he should_she
        should_they should_it should_anyone should_there in_which_case in_that_case if_so if_not subject_to
        contingent conditional in_the_case in_the_case_that only_after only_in_case only_once only_when
        in_case_of on_the_understanding on_one_condition barring pending""",
    W.CONTRAST: """although though tho altho however then_again on_the_other_hand mind_you that_said
        having_said_that tempting_as tempting_though much_as as_much_as""",
    W.WE: "i we",
    W.ME: "me myself self us yours_truly my_own_person himself herself",
    W.HE: "he she they",
    W.HIM: "him her them it there",
    W.OTHERS: "you ya somebody someone anybody anyone everybody everyone people guys y'all folks",
    W.THAT: "that it this those these that_one this_one the_above the_last_bit that_bit that_part",
    W.MY: "my our mine",
    W.ARTICLE: "a an the my our his her their its this that those these your same",
    W.POSSESSIVE: "'s",
    W.PREPOSITION: """to on onto at for from into in inside within toward towards against vs versus upon with
        down up through via by of off over about as along across out around after per without targeting
        over_to out_of ex""",
    W.TOWARDS: "to into towards toward down up through onto over_to",
    W.ROUTE: "through down along via up",
    W.CLEFT: "the_one is_who is_whom the_player the_person",
    W.BESIDE: """near behind past beyond away_from opposite between outside under beneath above below like
        than""",
    W.SOURCE: "from off out_of off_of",
    W.EXCEPT: """not no without except except_for excluding minus bar apart_from other_than instead_of
        rather_than in_place_of in_the_place_of but_not leaving replaces replacing overrides""",
    W.BE: "am is are be being get gets getting",
    W.AUXILIARY: """am is are was were be been has have had do does did will shall would can could may might
        should must can_wait""",
    W.WILL: "will shall must going_to is_to are_to has_to have_to needs_to",
    W.MAY: "can could may should would",
    W.WANT: """would_like would_also_like would_love like_to love_to have please make_sure see_that want+
        wish+ need+ should_like""",
    W.INTENT: """am are is be do does to want+ wish+ would_like would_love like_to love_to would_better
        had_better would_rather would_prefer prefer+ choose+ choice pick+ decide+ elect+ opt+ intend+ plan+
        aim+ resolve+ gotta got_to have+ need+ order+ command+ instruct+ direct+ assign+ task+ bid+ tell+ ask+
        try+ attempt+ proceed+ continue+ keep+ start+ begin+ commence+ go+ go_ahead think+ guess reckon
        suppose confirm+ submit+ declare+ use+ spend+ expend+ burn+ crush+ send+ set+ put+ place+ give+ get+
        make+ take+ perform+ cast+ head+ move+ march+ ride+ come+ you_to you_can put_me_down put_me_in
        mark_me_down lock_in+ time_to do_not_forget remember_to be_sure might_as_well may_as_well why_not
        stick_with+ settled_on request+ doing see_to_it receive+ lay+ onward sooner would_sooner run+ add+
        leave what_i_am_doing_is what_i_am_actually_doing_is what_i_will_do_is what_i_want_is
        what_i_would_like_is all_i_want_is see_if ask_if possible happy_to settle_in+ set_about+ set_to_work+
        get_to_work+ get_on_with+ have_a_go+ work_on+ point+ have_the_honour_of have_the_honor_of
        have_the_pleasure_of trouble_you_to invoke+ activate+ call_on+ call_for+ issue+ dispatch+ allocate+
        devote+ dedicate+ invest+ commit+ drop+ blow+ pop+ slap+ stick+ queue+ log+ register+ record+ go_for+
        return_to resume+ launch+ unleash+ follow_up+ finish+ manage+ detailed let lets permit+ allow+ all_set
        busy call_it throw+ chuck+ toss+ park+ set_out+ set_off+""",
    W.USING: """use uses using spend spends spending expend burn burning crush crushing break smash shatter
        hurl hurls""",
    W.MOTION: """go move head ride march walk run travel send step sneak dash rush sprint advance return fly
        creep stay slip hurry arrive stump stride trudge stomp trot lumber barrel dart jog scamper scurry
        shuffle sidestep wander amble stroll nip pop hop venture journey set_off set_out dispatch deliver ship
        station drift float sally descend proceed cross retreat pull transfer shift bring redeploy relocate
        steal slink skulk edge pour stream surge swarm file peel stumble swagger limp bolt sweep slide
        waddle""",
    W.NOT: """not never no nor neither refuse refuses without avoid instead_of rather_than no_longer no_way
        no_need decided_against decide_against anything_but""",
    W.NOBODY: "nobody no_one noone none nothing n_/_a",
    W.HEDGE: """probably prob prolly maybe perhaps possibly likely might leaning lean tempted inclined
        considering consider thinking_of thinking_about thinking toying wondering tentatively tentative pencil
        pencilled provisionally half_a_mind half_minded debating torn ideally mulling last_resort fallback
        as_a_backup plan_b my_backup to_be_confirmed tbc option_1 option_a""",
    W.PAST: """was were did had been have_been already previously earlier almost nearly should_have could_have
        would_have wish_i originally has_been was_going_to were_going_to used_to at_first initially
        wanted_first""",
    W.AGO: """yesterday ago last_night last_turn last_round last_time last_week last_game last_phase last_day
        last_season usually normally typically often always previously""",
    W.NOW: """tonight today now this_time this_night this_turn this_round this_phase for_now right_now
        for_the_moment this_evening this_week this_season tn 2nite tonite""",
    W.NEXT: """tomorrow next_night next_turn next_round next_day next_phase next_season following_round
        following_turn following_night""",
    W.LATER: """later eventually someday some_day one_day soon next_week next_time next_game long_term
        longer_term long_run down_the_line down_the_road future at_some_point sooner_or_later couple_of_rounds
        couple_of_turns couple_of_nights couple_of_days few_rounds few_turns few_nights few_days endgame
        can_wait later_on around_turn by_turn in_next_week for_later after_dinner next_month another_day
        another_time another_turn another_night some_time_next in_a_week in_a_few in_a_couple to_follow_once
        to_follow_later to_follow_when orders_to_follow more_to_follow rest_to_follow post_to_follow
        turn_to_follow in_due_course one_of_these_days from_now after_next a_rainy_day looking_ahead""",
    W.MUSING: """note_to_self thinking_aloud thinking_out_loud hypothetically hypothetical imagine for_example
        example eg e_._g in_theory not_an_order not_my_order not_my_orders not_orders not_a_move not_my_move
        not_my_turn brainstorming spitballing pretend what_if suppose_that rumour rumor thinking_ahead
        planning_ahead just_thinking can_not_decide_whether not_orders_yet just_fluff just_flavour just_flavor
        only_fluff not_a_turn if_i_were if_i_was if_we_were none_of_that_is none_of_this_is nothing_to_action
        not_for_this_turn draft dummy sample testing dry_run template ruled_out venting not_binding
        nothing_binding forwarded perfect_world ideal_world test_message pasted copied_from unprocessed
        deferred shelve postpone postponed awaiting proviso hinges permitting second_opinion before_i_commit
        talked_out_of supposed_to_go to_illustrate""",
    W.PRETENCE: "fake pseudo mock pre non intent_to",
    W.REPORT: """say tell ask write claim suggest think hear urge advise promise threaten bet expect predict
        suspect doubt hope fear worry assume believe wonder reckon mention know insist warn imagine dream
        pretend learn notice remind argue admit decide_whether report gather""",
    W.TELLING: """note message word letter tell say read pass carry send deliver relay forward whisper ping
        words saying convey envoy herald dove raven pigeon bat messenger missive greeting reading worded says
        reads following tell+ say+ ask""",
    W.ASKING: "what why how who whom which where when whether",
    W.VAGUE: """some few several most many bunch handful lots lot couple enough bit little chunk part portion
        third quarter roughly approximately or_so ish at_least at_most whoever whomever whichever whatever
        wherever anyone anybody someone somebody something somewhere anywhere either random randomly majority
        bulk all_but to_spare can_spare there_and_back""",
    W.MEANT: """i_mean i_meant meant make_that make_it should_say should_read should_have_said
        should_have_been correction or_rather typo edit change_that change_it switch_that switch_it swap_that
        let_us_make_that let_us_make_it that_should_be it_should_be ebwop was_meant_to_be
        was_supposed_to_be""",
    W.UNDO: """no_wait wait_no scratch_that scrap_that strike_that belay_that never_mind nevermind nvm
        actually_no no_actually no_sorry sorry_no changed_my_mind change_my_mind changing_my_mind
        change_of_plan change_of_plans change_of_heart second_thought second_thoughts on_reflection
        other_way_round other_way_around wrong_way_round wrong_way_around new_plan wrong_name wrong_one
        take_that_back take_it_back backwards
        got_that_wrong got_it_wrong clean_slate start_over start_again revised revision better_plan
        better_idea on_a_reread wrong_game wrong_thread wrong_chat wrong_address ignore_me
        take_it_all_back think_better_of_it thinks_better_of_it thought_better_of_it""",
    W.SLIP: """sorry oops whoops oop actually wait hang_on hold_on no wrong my_bad ugh er erm um better sry
        soz eh i_beg_your_pardon nah nope""",
    W.INSTEAD: "instead in_place_of_that instead_of_that",
    W.CHANGE: """change+ switch+ swap+ redirect+ retarget+ replace+ amend+ update+ shift+ move+ transfer+
        upgrade+ downgrade+ turn_that correct_the""",
    W.CANCEL: """cancel+ withdraw+ retract+ rescind+ revoke+ scrap+ scratch+ strike nix undo ignore+
        disregard+ forget drop+ delete+ remove+ void abort+ belay skip+ bin ditch+ call_off+ take_back+
        hold_off tear_up pull lift+""",
    W.KEEP: """stays stay stands stand remains remain keep keeping leave unchanged no_change no_changes as_is
        as_it_is as_they_are as_before as_sent happy_with stick_with sticking_with still_good still_on is_fine
        are_fine stays_the_same stay_the_same is_the_same in_place where_it_is still_stands still_happy_with
        fine_with holds is_good is_ok is_okay are_good is_right is_correct leaving does_not_move
        does_not_change hang_on_to hold_on_to do_not_touch do_not_change same_kill same_target same_victim
        same_targets""",
    W.ADD: """also would_also_like too as_well add adding additionally in_addition on_top_of_that oh_and
        forgot one_more_thing on_top_of besides alongside""",
    W.REMAINDER: "other second remaining rest else last_one 2nd leftover",
    W.REPEAT: """same_as_last_night same_as_last_turn same_as_last_time same_as_last_round same_as_yesterday
        same_as_before same_again same_orders same_order same_action same_thing repeat as_last_night
        as_last_turn as_last_time like_last_night like_last_turn like_last_time ditto the_usual""",
    W.LIKEWISE: "the_same likewise too as_well also follows follow does_the_same do_the_same",
    W.ORDERS: """order orders action actions move plan request requests submission choice pick instructions
        decision night_action night_actions""",
    W.MAIL: "email e_mail mail message post pm note what_i_sent what_i_said what_i_wrote previous",
    W.ALL: """all everything both all_that all_of_that all_of_it""",
    W.WAVER: """hmm hm hmmm hmmmm argh agh gah dunno idk unsure undecided not_sure not_so_sure not_certain
        not_convinced do_not_know can_not_decide two_minds your_call up_to_you you_decide you_pick you_choose
        your_choice your_judgement your_judgment surprise_me kidding joking joke jk or_not cold_feet coin
        sleep_on_it think_about_it bad_idea mistake stupid silly dumb reconsider rethink not_final not_yet
        thoughts let_me_think get_back_to_you sleep_on_this a_test by_accident sent_too_early sign_off
       """,
    W.FILLER: """please pls plz kindly ok okay k alright right well fine yes yeah yep sure oh ah aw meh eh
        anyway anyways anyhow just now again also too first second next lastly finally tonight tonite today
        this_time this_night this_turn this_round this_phase this_season this_week this_one_time for_now
        for_the_moment for_the_time_being right_now night day turn round phase season still here back hereby
        lol lmao haha ha hah heh btw fyi ooc ic ps p_._s actual own new usual as_usual as_always as_planned
        as_promised as_agreed as_discussed if_possible if_i_may if_you_please if_you_would if_you_can
        if_you_could if_you_will if_that_is_ok if_that_is_okay if_that_is_alright if_you_do_not_mind
        if_you_want_them if_interested ever as_for_myself as_for_me pre_emptive preemptive more_or_less
        while_i_think_of_it while_i_remember when_you_get_a_chance of_course for_sure after_all at_once
        once_more once_again one_more_time straight together each both all very really only even for_me for_us
        to_be_clear in_short in_other_words tl_;_dr tldr for_the_record my_next_turn as_well instead actually
        one other another for_good to_death from_the_dead to_life as_long_as_possible quick separately final
        official more main free standard swift single whatever_happens whatever_you_do either_way regardless
        no_matter_what forth away ahead best good safest obvious pretty_please so_far at_last first_thing hard
        fast twice_over outright there once safe alive confirm last ones that_is_to_say which_is_to_say
        if_that_is_allowed if_that_is_possible if_that_is_fine while_i_am_at_it alone solo personally itself
        accordingly due somehow duly promptly directly right_away straight_away at_full_speed full_speed
        at_normal_speed normal_speed as_normal in_person for_free free_of_charge anew afresh yet
        in_the_meantime meantime first_of_all above_all to_start_with to_begin_with for_a_start for_starters
        as_ever like_always at_the_same_time in_turn tn by_the_way double no_strings_attached as_stated
        for_my_part before_i_hit_send before_i_even_hit_send before_i_send before_sending let_us_say hehe
        if_it_is_not_too_late if_i_am_not_too_late if_i_am_still_in_time if_i_am_in_time as_far_as_he_can
        as_far_as_she_can as_far_as_i_can as_far_as_possible private ourselves by_mail by_email on_default
        with_what_is_left what_is_left forthwith on_the_other_hand in_that_order as_default this_go altogether
        precisely whatever_keys by_my_hand included until_i_say_otherwise till_i_say_otherwise
        til_i_say_otherwise until_further_notice ngl obvs asap imo tbh fr lah bruh brb afk gtg kthxbye""",
    W.COURTESY: """hi hiya hello hey heya howdy yo greetings dear morning evening afternoon good_morning
        good_evening good_afternoon good_night goodnight night_night gm mod dm moderator all everyone folks
        guys there thanks thank_you thankyou thx ty tia ta cheers regards best_wishes best kind_regards
        warm_regards sincerely yours many_thanks thanks_a_lot thanks_so_much thank_you_very_much
        thank_you_so_much in_advance much_appreciated much_obliged for_running for_hosting for_modding sorry
        apologies please bye goodbye later_all see_you see_ya talk_soon speak_soon take_care good_luck gl hf
        gg have_fun have_a_good_one have_a_good have_a_nice have_a_great have_a_lovely happy_new_year
        merry_christmas x xx xo xoxo sent_from_my get_outlook that_is_all that_is_it that_is_me
        that_is_everything nothing_else nothing_more no_worries no_rush no_problem no_hard_feelings
        nothing_personal no_offence no_offense over_to over_and_out done end_of_turn got_it noted understood
        sounds_good great cool nice perfect mate friend pal condolences congrats congratulations welcome love
        hugs kisses xxx ciao salut bonjour bonsoir hallo hola ola oi moin servus hej hei ahoj privet merci
        danke gracias obrigado grazie saludos abrazo bisous bises tschuss groetjes mum mom dad uncle aunt
        auntie gran grandma boss master sir madam team good_day g'day morning_all well_played glhf lmk ily
        tysm go_ahead buddy sry soz bear_with_me sorry_about_that sorry_for_thinking_out_loud
        sorry_for_thinking_aloud obrigada no_action_needed no_action_required no_reply_needed with_any_luck
        with_luck for_your_attention tyvm""",
    W.PRAISE: "nice great good cool lovely brilliant lucky bad poor",
    W.FLOURISH: """fingers_crossed wish_me_luck here_goes here_goes_nothing here_we_go let_us_do_this
        let_us_do_it do_it yolo worth_a_shot worth_a_try why_not go_for_it bring_it_on make_it_quick
        make_it_hurt make_it_count make_it_so make_it_happen make_it_look make_it_painful make_it_messy
        lock_it_in locked_in final_answer i_mean_it that_is_final no_regrets no_mercy no_doubt no_question
        no_change_of_heart trust_me gut_feeling gut hunch vibes wow wild ouch oof yikes phew rip boom die sigh
        whew yay woo huzzah hooray mwahaha muahaha revenge payback simple easy boring sus scum classic typical
        brutal enjoy sweet_dreams sleep_well sleep_tight we_will_see let_us_see see_what_happens
        see_how_it_goes so_be_it oh_well ah_well screw_it sod_it what_the_hell deal_with_it go_get
        can_not_wait better_safe enough_said end_of_story keep_it_for_later save_it_for_later and_all_that
        take_it_or_leave_it run_it_back move_on move_on_to relax you_know_what pray_for_me let_us_see_if
        let_us_see_whether let_us_find_out let_me_know name_your_price that_is_the_lot that_is_allowed
        me_included your_go make_it_myself do_it_myself deliberate intentional nothing_fancy nothing_clever
        treat_that_as_final treat_this_as_final does_not_add_up""",
    W.SIGN_OFF: "cheers regards best_wishes kind_regards warm_regards sincerely sent_from_my get_outlook",
    W.LEGAL: """confidential confidentiality privileged intended_recipient addressee unauthorised
        unauthorized prohibited in_error disclaimer liability registered_office viruses attachments
        notify_the_sender the_environment printing solely""",
    W.LIFE: """monday tuesday wednesday thursday friday saturday sunday weekend holiday vacation work job
        office meeting exam exams school class kids baby family wife husband dinner lunch breakfast bed train
        bus flight airport phone laptop internet wifi signal inbox spam email mail post posting thread forum
        online offline deadline rules rulebook report writeup write_up flavour flavor reread typo typos
        english format formatting dentist doctor hospital delay late real_life irl postgame reminder
        spreadsheet maths math dog cat coffee question questions actual_post real_post real_orders
        proper_orders q chat discord site dice dices""",
    W.FIELD: """action actions ability power target targets who whom unit units hero where destination
        direction troops forces weapon amount order orders command square area location region item recipient
        message text to from with what ruler lord name class origin source force heroes""",
    W.LEDGER: """reason reasons reasoning why rationale player name role character class gold treasury hp ac
        income upkeep collect collection balance total totals stock stockpile resources left remaining status
        cost costs stats roll rolls init initiative date subject game realm notes note_on situation""",
    W.MEASURE: """gold golds g gp coins hp ac damage dmg defence defense points bonus pm night day turn round
        phase action""",
    W.OWNED: """life role alignment identity loyalty body corpse back door head skull face throat neck chest
        ribs legs knees side way direction house room hands square position forces army troops place home
        porch window title rank cell grave tomb slab bins background wagon""",
    W.LIGHT: """take make go get put keep hold run head move check pass give send try use work help wait stay
        leave follow lead bring save hit stop pick step return rest drop set look lay place order force
        command accept join reply respond message write continue learn sleep spend pay buy offer raise claim
        carry slip race rush hurry hand settle eat rule remain enter grab mine fall turn change cover watch
        read back find see stand pour press push train open do tell spare come work_out""",
    W.STATE: """agree apologise apologize appreciate care deserve enjoy feel laugh lie like love hate mind
        miss realise realize remember seem sound look smell trust understand regret mean figure notice owe
        risk survive live win lose learn need want wish think guess see have afford matter cost ought lurk
        happen explain blame nod sigh smile grin cheer brood cackle chuckle frown gaze glare grit grumble
        mutter ponder scowl shrug smirk snarl sneer stare growl roar rasp whisper shout bellow hiss spit swear
        yell cry bark murmur wink bow wave point eye glance watch listen sit stand rise lean plant wipe crack
        heft grip tighten brace breathe pause yawn stretch pace drum tap stroke narrow square steady wake stir
        dream groan wince snort adjust draw nock touch ready crouch squint straighten shake raise_his dust
        roll_up glower flex swig scratch duck stoop kneel_by beckon gesture sulk stop know count belong depend
        prove outrank provoke deem step_over thank stay_behind consider""",
    W.DEED: """ambush arrest assassinate bargain barricade befriend besiege bless block bluff break bribe
        build burn bury capture carve challenge charm chase climb collapse conjure construct convince craft
        curse dance demand destroy dig disguise dispel dive drink enchant erect escort establish examine feed
        fish flood fortify found harvest heal host inspect interrogate intimidate invite jump kidnap leap lure
        marry meditate mend negotiate organise organize persuade poison pray preach proclaim rally rebuild
        repair rescue research sabotage sacrifice scry seal seduce sing spy steal study summon survey swim
        tame taunt tax teach throw torture track visit ward dodge commission""",
    W.ESCORT: "take lead bring escort accompany",
    W.COMMON: """good bad new old big small little long short great high low dead alive quiet loud dark light
        cold hot warm whole entire full empty real true false own same different early sure clear safe happy
        sad thing things stuff time times way ways place bit people man woman guy guys lad lads friend friends
        name word words idea point reason case fact sense luck fun game world town village wolf scum villager
        door wall floor ground room hall house home hand hands foot feet eye eyes head face heart blood fire
        water air sun moon dawn dusk midnight morning evening hour hours minute minutes moment year years week
        weeks month enemy army war peace battle fight side line end top bottom middle front rear speed pace
        shadows hunch first_time show power_role half woods forest fields hills lands simple attention
        a_garrison""",
}

Parts = frozenset[W]


def _entries() -> dict[str, Parts]:
    found: dict[str, set[W]] = {QUOTATION: {W.QUOTE}, "\n": {W.STOP, W.BREAK}}
    for part, entries in _WORDS.items():
        for entry in entries.split():
            base = (entry.removesuffix("+") or entry).replace("_", " ")
            is_verb = part in VERBS or (entry.endswith("+") and len(entry) > 1)
            found.setdefault(base, set()).update([part, W.VERB, W.BASE] if is_verb else [part])
            head, *rest = base.split()
            for word, form in inflections(head).items() if is_verb else ():
                found.setdefault(" ".join([word, *rest]), set()).update([part, W.VERB, form])
    return {entry: frozenset(parts) for entry, parts in found.items()}


PARTS = _entries()
PHRASE_STARTS = {entry[:at] for entry in PARTS for at, letter in enumerate(entry) if letter == " "}
_SMALL = {W.SLIP, W.INSTEAD, W.CHANGE, W.CANCEL, W.IF, W.HEDGE, W.NOW, W.NEXT, W.FILLER, W.COURTESY, W.ME}
_WORTH_CORRECTING = {word for word, parts in PARTS.items() if parts & _SMALL and " " not in word}
_LESS_A_LETTER = {
    word[:at] + word[at + 1 :]: word
    for word in sorted(_WORTH_CORRECTING)
    for at in range(1, len(word) - 1)
    if len(word) > 6 or word[at] == word[at + 1]
}
_ENDINGS = {"ly": {W.FILLER}, "ed": {W.UNKNOWN, W.PAST}, "ing": {W.UNKNOWN, W.ONGOING}}


@lru_cache(maxsize=8192)
def parts_of(word: str) -> Parts:
    if re.fullmatch(r"\d+d\d+(?:[+-]\d+)?", word):  # dice
        return frozenset({W.FILLER})
    if re.fullmatch(r"[ndtr]\d\d?", word):  # "N2", for Night 2
        return frozenset({W.FILLER, W.NUMBER})
    if is_number(word):
        return PARTS.get(word, frozenset()) | {W.NUMBER}
    by_ending = (
        frozenset(parts) for ending, parts in _ENDINGS.items() if word.endswith(ending) and len(word) > 4
    )
    return PARTS.get(word) or next(by_ending, frozenset({W.UNKNOWN}))


@lru_cache(maxsize=8192)
def corrected(word: str) -> str:
    """A small word with two letters swapped or one dropped: "agian", "insted"."""
    if word in PARTS or len(word) < 5 or is_number(word):
        return word
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    return next((one for one in swapped if one in _WORTH_CORRECTING), _LESS_A_LETTER.get(word, word))
