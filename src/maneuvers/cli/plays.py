"""The options that set up a play: its scene, who acts, and what they choose."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import click

from maneuvers.api.catalog import read_node
from maneuvers.cli.common import Handler, echo, print_problems
from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import Report, invalid
from maneuvers.ground.places import Source, named
from maneuvers.ground.spelling import fold, one_line, slug
from maneuvers.library.library import Library
from maneuvers.library.samples import named_sample, sample_for
from maneuvers.play.arguments import Arguments, roles
from maneuvers.reading.nodes import Map, Node, Text, new_map, new_seq
from maneuvers.reading.yaml_reader import read_yaml
from maneuvers.records.base import whole
from maneuvers.scenes.editing import amended, merged
from maneuvers.scenes.scene import checked_scene
from maneuvers.scenes.state import SceneState

_OPTIONS = (
    click.option(
        "--scene", "scenes", multiple=True, metavar="FILE", help="A scene file, or a sample's name. Several merge."
    ),
    click.option("--actor", metavar="NAME", help="Who performs it."),
    click.option("--target", "targets", multiple=True, metavar="NAME", help="Its target. Repeat for several."),
    click.option("--defense", metavar="ID", help="The target's defense, or none."),
    click.option("--choose", multiple=True, metavar="NAME=VALUE", help="A choice; the defender's as defense.NAME."),
    click.option("--set", "changes", multiple=True, metavar="WHO.TRAIT=VALUE", help="Change the scene first."),
    click.option("--adjust", multiple=True, metavar="KEY=N", help="Add to a key, for this play."),
    click.option(
        "--using", multiple=True, metavar="CONDITION", help="Lend the actor a condition, as NAME or NAME:DETAIL=VALUE."
    ),
)


def play_options(handler: Handler) -> Handler:
    for option in reversed(_OPTIONS):
        handler = option(handler)
    return handler


def assignment(option: str, text: str) -> tuple[Text, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip() or not value.strip():
        raise click.BadParameter(f"write NAME=VALUE, not {one_line(text)!r}", param_hint=option)
    return Text.of(name.strip(), named(f"{option} {text}")), value.strip()


def value_node(name: Text, value: str) -> Node:
    """A value in brackets is YAML. Any other is taken as typed."""
    if value[0] not in "[{\"'":
        return Text.of(value, name.at)
    report = Report()
    node = read_yaml(Source(name.at.source.name, value), report)
    report.raise_errors()
    assert node is not None
    return node


def _assignments(option: str, texts: Iterable[str]) -> dict[Text, Node]:
    pairs = (assignment(option, text) for text in texts)
    return dict({fold(name): (name, value_node(name, value)) for name, value in pairs}.values())


def _adjustments(texts: Iterable[str]) -> dict[Text, Node]:
    """Several for one key add up."""
    totals: dict[str, tuple[Text, int]] = {}
    for name, value in (assignment("--adjust", text) for text in texts):
        try:
            totals[fold(name)] = name, whole(Text.of(value, name.at)) + totals.get(fold(name), (name, 0))[1]
        except ValueError as error:
            raise invalid(name.at, "bad-value", str(error)) from None
    return {name: Text.of(str(total), name.at) for name, total in totals.values()}


def _condition(text: str) -> Node:
    at = named(f"--using {text}")
    if text.startswith("{"):
        return value_node(Text.of(text, at), text)
    name, _, details = text.partition(":")
    return new_map(
        at, {Text.of("name", at): Text.of(name, at), **_assignments("--using", filter(None, details.split(",")))}
    )


class Stage(NamedTuple):
    """A scene before `--set`, and the name of the sample that it is, if none was asked for."""

    node: Node
    scene: SceneState
    sample: str = ""


@dataclass(frozen=True)
class PlayOptions:
    scenes: tuple[str, ...] = ()
    actor: str | None = None
    targets: tuple[str, ...] = ()
    defense: str | None = None
    choose: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    adjust: tuple[str, ...] = ()
    using: tuple[str, ...] = ()

    @classmethod
    def of(cls, options: dict[str, Any]) -> "PlayOptions":
        return cls(**{field.name: options[field.name] for field in fields(cls) if field.name in options})

    def arguments(self) -> Arguments:
        actor, defense = (
            None if text is None else Text.of(text, named(option))
            for option, text in (("--actor", self.actor), ("--defense", self.defense))
        )
        targets = new_seq(named("--target"), [Text.of(name, named("--target")) for name in self.targets])
        choose, adjust = _assignments("--choose", self.choose), _adjustments(self.adjust)
        return Arguments(
            actor,
            targets or None,
            defense,
            choose or None,
            adjust or None,
            [_condition(text) for text in self.using] or None,
        )

    def files(self, library: Library, game: str | None = None) -> Node | None:
        """The scene files as one."""
        report, nodes = Report(), []
        for name in self.scenes:
            games = (
                ()
                if os.path.lexists(name)
                else (library.engine(each).game for each in ([game] if game else library.games))
            )
            owner = next((each for each in games if fold(name) in each.scenes), None)
            if owner is None:
                nodes.append(read_node(name, report))
            else:
                node = named_sample(owner, name).node
                nodes += [new_map(node.at, {Text.of("game", node.at): Text.of(owner.id, node.at)}), node]
        report.raise_errors()
        print_problems(report.problems(), err=True)
        return merged([node for node in nodes if node is not None]) if nodes else None

    def find(self, library: Library, names: Sequence[str]) -> tuple[Engine, list[str], Stage]:
        """The maneuvers, all of one game, and the scene to play them on. A scene's game settles a bare slug."""
        owner = library.find(names[0])[0].game.id if "/" in names[0] else None
        node = self.files(library, owner)
        written = node.find("game") if isinstance(node, Map) else None
        game = slug(written) if isinstance(written, Text) and slug(written) in library.games else owner
        found = [library.find(name, game) for name in names]
        engine, ids = found[0][0], [id for _, id in found]
        for other, id in found:
            if other is not engine:
                raise invalid(
                    named("maneuvers"),
                    "bad-value",
                    f"`{ids[0]}` and `{id}` are of different games, so they cannot share a scene",
                )
        if node is not None:
            return engine, ids, Stage(node, checked_scene(node, engine.game))
        sample = sample_for(engine, ids, self.arguments())
        return engine, ids, Stage(sample.node, sample.scene, sample.name)

    def scene(self, stage: Stage) -> SceneState:
        if not self.changes:
            return stage.scene
        arguments, node = self.arguments(), stage.node
        actor, targets = roles(stage.scene, arguments.actor, arguments.target)
        for path, value in _assignments("--set", self.changes).items():
            node = amended(node, stage.scene, path, value, actor, next(iter(targets), None))
        return checked_scene(node, stage.scene.cast.game)


def announce(stage: Stage, as_json: bool) -> None:
    if stage.sample:
        echo(one_line(f"Using the sample scene {stage.sample}. Give your own with --scene."), err=as_json, dim=True)
