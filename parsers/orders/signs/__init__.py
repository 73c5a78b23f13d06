"""Signs that a clause is not the plain order that it looks like. Each gives talk, unsure or nothing."""

from parsers.orders.signs import forms, leftovers, nouns, real_life, tone

SIGNS = (
    nouns.noun,
    nouns.praise,
    forms.tense,
    forms.object_first,
    forms.misspelling,
    forms.modifier,
    forms.wrong_subject,
    forms.excepted_subject,
    forms.one_of_several,
    tone.remark,
    tone.other_time,
    tone.wavering,
    tone.cheer,
    tone.interjection,
    tone.threat,
    tone.addressed,
    real_life.own_affairs,
    real_life.excuse,
    real_life.favour,
    leftovers.possessive,
    leftovers.companion,
    leftovers.before_a_message,
    leftovers.nothing_understood,
    leftovers.empty_in_thread,
    leftovers.signed_off,
    leftovers.thing_left_over,
    leftovers.vague_amount,
    leftovers.amount_left_over,
)
