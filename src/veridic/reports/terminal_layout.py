"""Indents text for a terminal. rich's own padding fills each line with spaces, which a pipe or a file would keep."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment


@dataclass(frozen=True, slots=True)
class Indented:
    content: RenderableType
    columns: int = 0

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        narrower = options.update_width(max(1, options.max_width - self.columns))
        for line in Segment.split_lines(console.render(self.content, narrower)):
            while line and not line[-1].text.strip(" "):
                line.pop()
            if line:
                yield Segment(" " * self.columns)
                yield from line[:-1]
                yield Segment(line[-1].text.rstrip(" "), line[-1].style)
            yield Segment.line()
