"""Sixteen players for Trekongedommer. With a scenario's dice, the H's are Himmel and Dagny is Dod."""

from pbp.rehearsal.letters import parse, text_of

PLAYERS = [
    *("Hakon", "Helga", "Hugo", "Hilde", "Hans"),
    *("Erik", "Ebba", "Egil", "Elsa", "Espen"),
    *("Magnus", "Mira", "Mads", "Mona", "Milo"),
    "Dagny",
]
EIGHT = PLAYERS[:8]


def fact(table, name):
    """Of a `World` or a `Stage`."""
    game = table.game() if callable(table.game) else table.game
    return game.phase.name if name == "phase" else game.rulebook.engine.facts(game.state)[name]


def texts(world, name):
    return [text_of(parse(raw)) for raw in world.mailbox(name)]


def bot_posts(world):
    return [post.text for post in world.board.posts if post.author == world.board.settings.user]
