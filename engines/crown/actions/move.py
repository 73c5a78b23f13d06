"""Moving, flying, withdrawing and the 5-foot step."""

from engines.crown import verbs
from engines.crown.actions.decoy import decoy_path
from engines.crown.actions.route import Router
from engines.crown.combat import provoke
from engines.crown.ground import enter
from engines.crown.paths import Path
from engines.crown.scene import Scene
from engines.crown.state import Figure
from engines.crown.stats import speed
from engines.crown.verbs import among
from engines.events import PUBLIC, Event, Note, Refused
from parsers.orders.order import Order


def move(scene: Scene, order: Order, *, spare_move: bool, decoy: Order | None) -> None:
    match, mover = scene.match, scene.match.actor
    router = Router(scene, flying=among(order, verbs.FLY))
    if router.flying and "flight" not in mover.block.numbers:
        raise Refused("cannot_fly")
    if among(order, verbs.STEP):
        path = _step(router, order)
    else:
        actions = 2 if spare_move or among(order, verbs.WITHDRAW) else 1
        path = router.route(order, actions * speed(match, mover, flying=router.flying))
    walkers = [(path, Figure(mover.name, mover.square))]
    if decoy:
        walkers.append((decoy_path(router, decoy, path), Figure(mover.name, mover.square, illusion=True)))
        match.crown.decoy = mover.square
    # Sorted by path, so that neither the telling nor the dice follow which of the two is real.
    walkers.sort()
    paths = [path for path, _ in walkers]
    told = len(scene.events)
    scene.tell("moves", name=mover.name, verb=order.verb, paths=paths, feet=router.feet(path))
    scene.effort += 0 if among(order, verbs.STEP) else router.effort(path)
    for path, figure in walkers:
        _walk(scene, figure, path, order)
    if not decoy and mover.square != path[-1]:
        scene.events[told] = Event(PUBLIC, Note("sets_out", name=mover.name, path=path))


def _step(router: Router, order: Order) -> Path:
    board, start = router.scene.match.board, router.scene.match.actor.square
    legal = [end for end in board.neighbours(start) if router.is_free(end) and end not in board.difficult]
    if order.text("direction"):
        goals = board.line(start, order.text("direction"))[:1]
    else:
        goals = router.goals(order, toward=False)
    end = next((square for square in legal if square in goals), None)
    if end is None:
        raise Refused("bad_step", start=start, legal=sorted(legal))
    return [start, end]


def _walk(scene: Scene, figure: Figure, path: Path, order: Order) -> None:
    provokes = not among(order, verbs.STEP, verbs.WITHDRAW)
    for square in path[1:]:
        if figure not in scene.match.figures() or (provokes and not provoke(scene, figure, "leaving")):
            return
        figure = enter(scene, figure, square, flying=among(order, verbs.FLY))
