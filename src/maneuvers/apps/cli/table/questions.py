"""Asks for whatever a line has left out, and then for each roll. A slip is asked again."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from maneuvers import Fight, InvalidRules, Refused, Request, typed
from maneuvers.apps.cli.table.lines import NONE, Names, Order, Slip, words_in
from maneuvers.apps.cli.table.telling import Teller, complain
from maneuvers.common.spelling import first_few, fold, listed, quoted

T = TypeVar("T")
# Puts a question, with what Tab offers, and gives the line that answers it.
Ask = Callable[[str, Iterable[str]], str]
# A play that stops for any other cause would stop again.
_SLIPS = ("wrong-dice", "bad-value", "unknown-name", "unknown-id", "ambiguous-id", "yaml-syntax", "wrong-shape")
_MOST_LISTED = 16


class Cancelled(Exception):
    """The play that was under way is dropped."""


class TakenBack(Cancelled):
    """The last answer is, or if there was none, the play."""


class Questions:
    def __init__(self, fight: Fight, names: Names, ask: Ask, *, at_a_terminal: bool, overrule: bool = False) -> None:
        self.fight = fight
        self.names = names
        self.ask = ask
        self.at_a_terminal = at_a_terminal
        self.overrule = overrule

    def until_answered(self, question: str, options: Sequence[str], default: str, take: Callable[[str], T]) -> T:
        """`default` says what an empty line does."""
        choices = f" [{_in_brief(options)}]" if options else ""
        usual = f" (Enter: {default})" if default else ""
        while True:
            line = self.ask(f"{question}{choices}{usual}", options)
            try:
                return take(line)
            except (Slip, Refused) as slip:
                complain(slip)
            except InvalidRules as error:
                if error.problems[0].code not in _SLIPS:
                    raise
                complain(error)

    def complete(self, order: Order) -> None:
        """Raises `Refused` as soon as it is plain that the play is not allowed."""
        if order.maneuver is None:
            self._maneuver(order)
        assert order.maneuver is not None
        if not order.targets:
            self._target(order)
        for name, choice in order.maneuver.choices.items():
            is_needed = choice.default is None and self._refusals(order, with_defense=False)
            if name not in order.choose and not choice.mid_play and (is_needed or self._is_asked(name)):
                self._choice(order, name, order.actor or self.fight.up, with_defense=False)
        if reasons := self._refusals(order, with_defense=bool(order.defenses)):
            raise Refused(reasons)
        for who in dict.fromkeys(order.targets):
            self._defense(order, who)

    def _is_asked(self, name: str) -> bool:
        """A pipe is not asked, so that the lines that it needs do not hang on a game's habits."""
        return self.at_a_terminal and name in self.fight.asks

    def _refusals(self, order: Order, *, with_defense: bool = True) -> list[str]:
        assert order.maneuver is not None
        return self.fight.refusals(
            order.maneuver.id, overrule=self.overrule, **order.arguments(with_defense=with_defense)
        )

    def _maneuver(self, order: Order) -> None:
        legal = self.fight.maneuvers(order.actor, overrule=self.overrule)
        who = order.actor or self.fight.up
        if not legal:
            raise Slip(f"{who} can do nothing just now" if who else "it is nobody's turn")

        def take(line: str) -> None:
            if not (words := words_in(line)):
                raise Slip("name a maneuver, or type `cancel`")
            vars(order).update(vars(self.names.order(words, Order(who, choose=dict(order.choose)))))

        self.until_answered(f"{who} does what?", [self.names.short[id] for id in legal], "", take)

    def _target(self, order: Order) -> None:
        assert order.maneuver is not None
        choose = order.arguments(with_defense=False)["choose"]
        legal = self.fight.targets(order.maneuver.id, actor=order.actor, choose=choose, overrule=self.overrule)
        rows = {row.name: row for row in self.fight.board}
        actor = rows.get(order.actor or self.fight.up or "")
        enemies = [who for who in legal if actor and rows[who].side != actor.side and not rows[who].is_down]
        if len(enemies) == 1 or not legal:
            order.targets = enemies
            return

        def take(line: str) -> None:
            tried = self.names.order(words_in(line) or enemies[:1], _copy(order))
            if not tried.targets:
                raise Slip("name a target, or type `cancel`")
            self._keep(order, tried, with_defense=bool(tried.defenses))

        self.until_answered(f"{order.maneuver.name} against whom?", legal, "".join(enemies[:1]), take)

    def _keep(self, order: Order, tried: Order, *, with_defense: bool = True) -> None:
        if reasons := self._refusals(tried, with_defense=with_defense):
            raise Refused(reasons)
        vars(order).update(vars(tried))

    def _defense(self, order: Order, who: str) -> None:
        assert order.maneuver is not None
        key = who if order.targets[1:] else ""
        if who not in order.defenses and "" not in order.defenses:
            alone = order.arguments(with_defense=False) | {"target": sorted(order.targets, key=who.__ne__)}
            legal = self.fight.defenses(order.maneuver.id, overrule=self.overrule, **_without(alone, "defense"))
            assumed = self.fight.assumed_defense(order.maneuver.id, **_without(alone, "defense"))
            usual = assumed if assumed in legal else NONE

            def take(line: str) -> None:
                words, tried = words_in(line), _copy(order)
                plain = [word for word in words if "=" not in word]
                tried.defenses[key] = self.names.maneuver(plain, [*legal, NONE], "defense") if plain else usual
                if plain:
                    raise Slip(f"name one defense, without {quoted(plain[0])}")
                for word in (word for word in words if "=" in word):
                    self.names.assign(word, tried, of_defense=True)
                self._keep(order, tried)

            if legal:
                options = [*(self.names.short[id] for id in legal), NONE]
                self.until_answered(f"{who} defends with what?", options, self.names.short.get(usual, NONE), take)
        defense = self.names.by_id.get(order.defenses.get(who) or order.defenses.get("", NONE))
        for name in filter(self._is_asked, defense.choices if defense else ()):
            if f"defense.{name}" not in order.choose:
                self._choice(order, f"defense.{who}.{name}" if key else f"defense.{name}", who, with_defense=True)

    def _choice(self, order: Order, name: str, who: str | None, *, with_defense: bool) -> None:
        assert order.maneuver is not None
        arguments = order.arguments(with_defense=with_defense)
        legal = self.fight.options(order.maneuver.id, name, overrule=self.overrule, **arguments)
        has_default = not self._refusals(order, with_defense=with_defense)

        def take(line: str) -> None:
            tried = _copy(order)
            if line:
                tried.choose[name] = typed(line.rpartition("=")[2].strip(), name)
            self._keep(order, tried, with_defense=with_defense)

        if legal:
            own = name.rpartition(".")[2]
            of_defense = self.names.by_id.get(order.defenses.get(who or "") or order.defenses.get("", NONE))
            maneuver = of_defense if with_defense and of_defense else order.maneuver
            question = f"{maneuver.choices[own].summary} {who} chooses {own}?".lstrip()
            usual = self.fight.assumed_choice(order.maneuver.id, name, **arguments)
            default = "the usual" if usual not in legal else self._as_typed(usual)
            self.until_answered(question, list(map(self._as_typed, legal)), default * has_default, take)

    def _as_typed(self, value: Any) -> str:
        if isinstance(value, dict):
            return fold(str(value.get("name"))).replace("_", "-")
        return ("yes" if value else "no") if isinstance(value, bool) else self.names.short.get(str(value), str(value))

    def played_out(self, step: "Request[Fight] | Fight", teller: Teller) -> Fight:
        """`undo` at any question but the first goes back to the one before."""
        earlier: list[Request[Fight]] = []
        while isinstance(step, Request):
            teller.tell(step.events)
            try:
                earlier, step = [*earlier, step], self._answered(step)
            except TakenBack:
                if not earlier:
                    raise
                step = earlier.pop()
        return step

    def _answered(self, request: Request[Fight]) -> "Request[Fight] | Fight":
        if request.kind == "dice":
            return self.until_answered(f"{request.prompt}?", (), "", lambda line: request.answer(line or None))
        default = NONE if request.default is None else self._as_typed(request.default)
        options = list(map(self._as_typed, request.options))
        return self.until_answered(
            request.prompt, options, default, lambda line: request.answer(typed(line, request.name) if line else None)
        )


def _copy(order: Order) -> Order:
    return Order(order.actor, order.maneuver, order.targets.copy(), order.defenses.copy(), order.choose.copy())


def _without(arguments: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if key != name}


def _in_brief(options: Sequence[str]) -> str:
    if (
        len(options) > 3
        and options[0].isdigit()
        and list(options) == [str(int(options[0]) + n) for n in range(len(options))]
    ):
        return f"{options[0]} to {options[-1]}"
    return listed(first_few(options, _MOST_LISTED), "or")
