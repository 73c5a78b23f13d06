"""Signs that a clause is not the plain order that it looks like. Each gives talk, unsure or nothing."""

from parsers.orders.signs import forms, leftovers, nouns, tone

SIGNS = (
    nouns.noun,
    forms.tense,
    forms.object_first,
    forms.misspelling,
    forms.wrong_subject,
    tone.remark,
    tone.other_time,
    tone.wavering,
    tone.cheer,
    tone.interjection,
    tone.addressed,
    leftovers.possessive,
    leftovers.nothing_understood,
    leftovers.empty_in_thread,
    leftovers.signed_off,
    leftovers.amount_left_over,
)
