"""Puts orders into plain words, which read back as the same orders."""

import re
from collections import Counter

from parsers.orders.draft import verb_of
from parsers.orders.grammar import Grammar, Slot, Takes
from parsers.orders.order import ALL, START_OVER, Order
from parsers.orders.quotes import closing_quote

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLAIN_PHRASE = re.compile(r"(?!.*\b(?:and|then|while|if|unless|because|instead|or|but|so)\b)\w[\w' ]*", re.I)


def wording(order: Order, grammar: Grammar) -> str:
    if order == START_OVER:
        return "cancel my earlier orders"
    verb = verb_of(order, grammar)
    assert verb
    filled = [slot for slot in verb.slots if slot.name in order.args]
    cues = [verb.cues[cue][0] for cue in verb.cues if cue in order.cues and verb.cues[cue]]
    word = next((cue for cue in cues if cue in verb.words), verb.words[0])
    parts = [f"{_spelt(slot, order, grammar)}:" for slot in filled if slot.subject] + [word]
    for slot in filled:
        if not slot.subject and slot.takes is not Takes.MESSAGE:
            parts += [*slot.after[:1], _spelt(slot, order, grammar)]
    parts += [f"({cue})" for cue in cues if cue != word]
    messages = [f": {_quoted(order.text(slot.name))}" for slot in filled if slot.takes is Takes.MESSAGE]
    return " ".join(parts) + "".join(messages)


def examples(grammar: Grammar) -> list[str]:
    """An example that needs a name from an empty vocabulary is left out."""
    verbs = [*grammar.verbs, grammar.fallback] if grammar.fallback else grammar.verbs
    filled = (_filled_in(example, grammar) for verb in verbs for example in verb.examples)
    return [example for example in filled if example]


def _spelt(slot: Slot, order: Order, grammar: Grammar) -> str:
    value = order.args[slot.name]
    if isinstance(value, dict):
        has_exceptions = slot.exceptions and [amount for amount in value.values() if amount] == [ALL]
        left = [name for name, amount in value.items() if has_exceptions and not amount]
        sent = [_counted(name, amount, slot, grammar) for name, amount in value.items() if name not in left]
        return f"{_listed(sent)} except {_listed(left)}" if left else _listed(sent)
    if isinstance(value, list):
        return _listed(value)
    if slot.takes is Takes.PHRASE:
        is_plain = _PLAIN_PHRASE.fullmatch(str(value)) and verb_of(order, grammar) != grammar.fallback
        return str(value) if is_plain else _quoted(str(value))
    return str(value)


def _counted(name: str, amount: int | str, slot: Slot, grammar: Grammar) -> str:
    if amount == ALL:
        return f"all {name}" if slot.says_all and not slot.subject else name
    if amount == 1:
        aliases = (
            alias
            for entry in grammar.vocabulary.get(slot.among, ())
            if entry.value == name
            for alias in entry.aliases
        )
        name = next((alias for alias in aliases if name.lower() in _plurals(alias.lower())), name)
    return f"{amount} {name}"


def _plurals(word: str) -> tuple[str, ...]:
    return word + "s", word[:-1] + "ies", word.removesuffix("man") + "men"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _quoted(text: str) -> str:
    """In the first kind of quotes that nothing inside would close."""
    for opener, closer in ('""', "“”", "«»"):
        quoted = opener + text + closer
        if closing_quote(quoted, 0, len(quoted)) == len(quoted) - 1:
            return quoted
    return text


def _filled_in(example: str, grammar: Grammar) -> str:
    used: Counter[str] = Counter()

    def names(among: str) -> list[str]:
        values = [name.value for name in grammar.vocabulary.get(among, ())]
        return [value for value in values if value != grammar.me] or values

    def next_name(placeholder: re.Match[str]) -> str:
        choices = names(placeholder[1])
        used[placeholder[1]] += 1
        return choices[(used[placeholder[1]] - 1) % len(choices)]

    return _PLACEHOLDER.sub(next_name, example) if all(map(names, _PLACEHOLDER.findall(example))) else ""
