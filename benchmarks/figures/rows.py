"""A row of figures with their intervals, and a table of such rows in Markdown."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from scoring import bootstrap
from scoring.common import Counts, Figures, paired, total

from .runs import Runs, Set


@dataclass
class Row:
    set: str
    system: str
    figures: Figures
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    stories: int | None = None
    """How many stories or documents the intervals were drawn from."""
    marks: dict[str, str] = field(default_factory=dict)
    """Stars for significance."""

    def only(self, *names: str) -> "Row":
        """Leaves out the figures of what a system does not try to do."""
        self.figures = {name: value for name, value in self.figures.items() if name in names}
        self.intervals = {name: value for name, value in self.intervals.items() if name in names}
        return self


def summed(name: str, system: str, groups: list[Counts], figures: Callable[[Counts], Figures]) -> Row:
    return Row(name, system, figures(total(groups)), bootstrap.intervals(groups, figures), len(groups))


def scored(scorer: ModuleType, on: Set, system: str, output: Path) -> Row:
    tallies = ((gold["id"], scorer.tally(gold, found)) for gold, found in paired(on.golds, output))
    return summed(on.name, system, bootstrap.by_story(on.inputs, tallies), scorer.figures)


@dataclass(frozen=True)
class Column:
    heading: str
    has_interval: bool = False
    decimals: int = 1

    def cell(self, row: Row, name: str) -> str:
        if name not in row.figures:
            return ""
        text = f"{row.figures[name]:,.{self.decimals}f}{row.marks.get(name, '')}"
        if self.has_interval and name in row.intervals:
            low, high = row.intervals[name]
            text += f" ({low:.{self.decimals}f} to {high:.{self.decimals}f})"
        return text


@dataclass(frozen=True)
class Table:
    title: str
    rows: Callable[[Runs], Iterator[Row]]
    columns: Mapping[str, Column]
    system: str | None = "Method"
    """The heading of the second column, if there is one."""

    def markdown(self, rows: list[Row]) -> str:
        lines = [["Set", self.system, *(column.heading for column in self.columns.values())]]
        lines.append(["---"] * len(lines[0]))
        for at, row in enumerate(rows):
            name = "" if at and rows[at - 1].set == row.set else f"`{row.set}`"
            system = row.system if " " in row.system or not row.system.islower() else f"`{row.system}`"
            lines.append([name, system, *(column.cell(row, figure) for figure, column in self.columns.items())])
        kept = [line if self.system else [line[0], *line[2:]] for line in lines]
        table = "".join("|" + "".join(f" {cell} |" if cell else " |" for cell in line) + "\n" for line in kept)
        stories = {row.set: f"{row.stories:,} in `{row.set}`" for row in rows if row.stories}
        return table + (f"\nStories behind the intervals: {', '.join(stories.values())}.\n" if stories else "")
