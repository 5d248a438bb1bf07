"""A transcript laid out for the terminal, so that a person can check how it was read."""

from collections import Counter

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from sounding.formats.speech import counted
from sounding.transcript import Transcript

_STYLES = {"patient": "bold green", "interviewer": "bold blue", "other": "bold magenta", "unknown": "bold yellow"}


def print_listing(transcript: Transcript, name: str) -> None:
    """The turns, then the summary and warnings, which a long transcript would otherwise scroll away."""
    console = Console(highlight=False)

    def show(text: Text, indent: int = 0) -> None:
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        if console.is_terminal:
            console.print(Padding.indent(text, indent))
        else:
            console.file.write(f"{' ' * indent}{text.plain}\n")

    words: Counter[tuple[str, str]] = Counter()
    for number, turn in enumerate(transcript.turns, 1):
        words[turn.speaker, turn.role] += len(turn.text.split())
        time = "" if turn.start is None else f"  {int(turn.start // 60)}:{int(turn.start % 60):02}"
        show(
            Text.assemble(
                (f"{number:>4}  ", "dim"), (f"{turn.speaker} ({turn.role})", _STYLES[turn.role]), (time, "dim")
            )
        )
        show(Text(turn.text), 6)
    show(Text(f"\n{name}: read as {transcript.format}, {counted(len(transcript.turns), 'turn')}", "bold"))
    for (speaker, role), count in words.items():
        show(Text.assemble((f"{role:<12}", _STYLES[role]), f"{speaker}, {counted(count, 'word')}"), 2)
    for warning in transcript.warnings:
        show(Text(f"Warning: {warning}", "yellow"))
