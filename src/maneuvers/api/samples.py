"""Finds a sample scene on which a maneuver can be played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from maneuvers.api.plays import DeclaredPlay
from maneuvers.common.errors import InvalidRules, invalid
from maneuvers.common.spelling import fold, slug
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import NO_ARGUMENTS, Arguments
from maneuvers.engine.scenes.editing import with_values
from maneuvers.engine.scenes.reader import checked_scene
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import as_node, write_scene
from maneuvers.rules.model.declarations import WEAPON
from maneuvers.rules.model.game import Game
from maneuvers.rules.reading.nodes import Node, Text, from_python


class Sample(NamedTuple):
    name: str
    node: Node
    scene: SceneState


def named_sample(game: Game, name: str) -> Sample:
    node = game.scenes[fold(name)]
    base = game.built_in
    taken_over = any(names.has_hidden for names in (game.traits, game.situation, *game.gear.values()))
    if base and node.at.source.built_in and taken_over:
        # Homebrew has taken over some name, so the scene is read as shipped and written under today's names.
        shipped = checked_scene(node, base)
        node = from_python(write_scene(shipped._replace(cast=shipped.cast._replace(game=game))), slug(name))
    return Sample(slug(name), node, checked_scene(node, game))


def sample_for(engine: Engine, ids: Sequence[str], arguments: Arguments = NO_ARGUMENTS) -> Sample:
    """The first sample that suits all the maneuvers, with the arguments if possible, or else simply the first."""
    for wanted in (arguments,) if arguments == NO_ARGUMENTS else (arguments, NO_ARGUMENTS):
        for sample in _candidates(engine, ids):
            try:
                if all(DeclaredPlay(engine, id, sample.scene, wanted).is_allowed() for id in ids):
                    return sample
            except InvalidRules:
                continue
    for sample in _candidates(engine, ids):
        return sample
    raise invalid(
        engine.game.rules[ids[0]].draft.at,
        "missing-key",
        f"{engine.game.id} has no sample scene; name a scene with --scene",
    )


def _candidates(engine: Engine, ids: Sequence[str]) -> Iterator[Sample]:
    game = engine.game
    names = dict.fromkeys([*filter(None, (game.rules[id].sample for id in ids)), *game.scenes])
    for name in names:
        yield named_sample(game, name)
    # A house rule may be meant for a weapon that came with it.
    for kind, weapon in game.armory if names and game.built_in else ():
        if kind == WEAPON and game.built_in and (kind, weapon) not in game.built_in.armory:
            name, node, scene = named_sample(game, next(iter(names)))
            armed: dict[Text, Node] = {Text.of("actor.weapon", node.at): Text.of(weapon, node.at)}
            yield Sample(f"{name}, with a {slug(weapon)}", *with_values(scene, node, armed, scene.cast.actor, ()))
    # A follow-up needs what came before it, which its examples know how to set up. Few plays get as far as this.
    from maneuvers.api.examples import run_example

    slugs = {id.partition("/")[2] for id in ids}
    for example in game.examples:
        named = {slug(play.maneuver or "").rpartition("/")[2] for play in example.record.play}
        played: list[tuple[str, SceneState]] = []
        if example.maneuver in ids or slugs & named:
            run_example(example, engine, played)
        for scene in (scene for id, scene in played if id in ids):
            node = as_node(scene)
            yield Sample(f"from the example at {example.record.at}", node, checked_scene(node, game))
