"""A worked example that callers can run."""

from maneuvers.api.examples import ExampleResult, name_of, run_example
from maneuvers.engine.compiler.engine import Engine
from maneuvers.rules.model import game


class Example:
    """Some plays with their right results, from a rulebook."""

    def __init__(self, written: game.WrittenExample, engine: Engine) -> None:
        self._written = written
        self._engine = engine
        self.name: str = name_of(written)
        self.file: str = written.record.at.source.name
        self.line: int = written.record.at.line

    def run(self) -> list[str]:
        """Its failures, in words. Empty if it passes."""
        return self.result().failures

    def result(self) -> ExampleResult:
        """Run it, and give its `failures`, with the `line` and the `explanation` of the play that failed."""
        return run_example(self._written, self._engine)

    def __repr__(self) -> str:
        return f"<Example {self.file}:{self.line}: {self.name}>"
