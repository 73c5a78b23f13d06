"""The Royal Commands that fall on a subject: Drain Life, Push and Kneel."""

from engines.crown.actions.aim import require_sight, subject_of
from engines.crown.ground import enter
from engines.crown.scene import Scene
from engines.crown.squares import DIRECTIONS, distance
from engines.crown.state import Figure
from engines.crown.wounds import heal, wound, wound_unless_dodged
from engines.events import Refused
from parsers.orders.order import Order

PUSH_RANGE = 60


def drain(scene: Scene, order: Order) -> None:
    match, subject = scene.match, subject_of(scene.match, order)
    scene.tell("drains", king=match.actor.name, name=subject.name)
    wound(scene, subject, match.rules.match_level)
    heal(scene, match.actor, match.rules.match_level // 2)


def kneel(scene: Scene, order: Order) -> None:
    match, subject = scene.match, subject_of(scene.match, order)
    require_sight(match, subject.name, subject.square)
    scene.kneeling = subject.name
    scene.tell("kneels", king=match.actor.name, name=subject.name)


def push(scene: Scene, order: Order) -> None:
    match, subject, direction = scene.match, subject_of(scene.match, order), order.text("direction")
    require_sight(match, subject.name, subject.square)
    feet = distance(match.actor.square, subject.square)
    if feet > PUSH_RANGE:
        raise Refused("push_too_far", name=subject.name, feet=feet, most=PUSH_RANGE)
    squares = 1 if all(DIRECTIONS[direction]) else 2
    path = match.board.line(subject.square, direction)[:squares]
    obstacle = next(filter(None, map(match.figure_at, path)), None)
    if obstacle:
        path = path[: path.index(obstacle.square)]
    hits_wall = not obstacle and len(path) < squares
    scene.tell(
        "pushes",
        king=match.actor.name,
        name=subject.name,
        direction=direction,
        path=[subject.square, *path],
        obstacle=obstacle and obstacle.name,
        hits_wall=hits_wall,
    )
    for square in path:
        enter(scene, Figure(subject.name, subject.square), square)
        if subject.fallen:
            return
    if hits_wall:
        wound_unless_dodged(scene, subject, match.rules.match_level)
