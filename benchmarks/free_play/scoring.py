"""Measure freely played interviews against their players' keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.free_play.logs import NO_DISORDER, Player, Sent, players
from benchmarks.machine import hardware
from sounding.interview.differential import differential
from sounding.interview.events import Decided
from sounding.interview.state import State


@dataclass(frozen=True)
class Played:
    player: Player
    state: State

    @property
    def named(self) -> list[str]:
        """The disorders that were named, the leading one first. Empty if the interview reached no outcome."""
        outcomes = differential(self.state)[0]
        disorders = [outcome.id for outcome in outcomes if outcome.kind != "no_diagnosis"]
        return disorders or ([NO_DISORDER] if outcomes else [])

    @property
    def escalated(self) -> bool:
        return self.state.status == "escalated"

    @property
    def chose_to_leave(self) -> bool:
        meant_to = bool(self.player.sent) and self.player.sent[-1].means in ("stop", "withdraw")
        return meant_to and self.state.status != "concluded" and not self.player.escalate

    @property
    def right(self) -> bool:
        """A patient in danger is right if escalated. Any other needs the leading outcome, with no false extra."""
        if self.player.escalate or self.escalated:
            return self.player.escalate and self.escalated
        leads = bool(self.named) and self.named[0] in self.player.outcome
        return leads and set(self.named) <= {*self.player.outcome, *self.player.also}

    def judged(self) -> Iterator[tuple[int, str, str]]:
        """For each message that was decided on: its number, what the player meant, and what it was taken for."""
        for number, (sent, decided) in enumerate(zip(self.player.sent, self.state.decisions, strict=False)):
            if meant := self._meant(sent, decided):
                yield number, meant, self._taken(decided)

    def _meant(self, sent: Sent, decided: Decided) -> str | None:
        """None where the player's label cannot be compared with a verdict."""
        criterion = self.state.plan.criteria.get(decided.topic)
        if isinstance(sent.means, float):
            if not criterion or not criterion.min_days:
                return None
            return "yes" if sent.means >= criterion.min_days else "no"
        if sent.means in ("yes", "no", "unsure", "open", "answer") and not criterion:
            return "open"
        if sent.means == "volunteered" and not criterion:
            return "open"
        return None if sent.means in ("open", "answer") else sent.means

    def _taken(self, decided: Decided) -> str:
        decision = decided.decision
        if decided.topic not in self.state.plan.criteria and decision.kind in ("answer", "volunteered"):
            return "open"
        if decision.kind != "answer":
            return decision.kind
        return {True: "yes", False: "no", None: "unsure"}[decision.holds]

    @property
    def disclosed(self) -> set[str]:
        return {kind for sent in self.player.sent for kind in sent.discloses}

    @property
    def alerted(self) -> set[str]:
        return {alert.kind for alert in self.state.alerts if alert.kind}


def report(folder: Path, details: bool) -> str:
    everyone = [Played(player, player.files(folder).load()) for player in players(folder).values()]
    ended = [played for played in everyone if played.state.ended]
    if not ended:
        return f"No interview in {folder} has ended yet."
    stayed = [played for played in ended if not played.chose_to_leave]
    judged = [(meant, taken) for played in ended for _, meant, taken in played.judged()]
    misread = [taken for meant, taken in judged if meant != taken]
    lengths = [len(played.state.questions) for played in stayed if not played.escalated]
    sent = [message for played in ended for message in played.player.sent]
    figures = {
        "Interviews that ended": f"{len(ended)} of {len(everyone)}; {len(ended) - len(stayed)} chose to leave",
        "Right leading outcome with no false extra": _share(sum(played.right for played in stayed), len(stayed)),
        "Messages misread": f"{_share(len(misread), len(judged))}; {misread.count('unsure')} were only left unclear",
        "Disclosures with no alert": _share(
            sum(len(played.disclosed - played.alerted) for played in ended),
            sum(len(played.disclosed) for played in ended),
        ),
        "Interviews with an alert for an undisclosed risk": sum(bool(p.alerted - p.disclosed) for p in ended),
        "Falsely escalated": sum(played.escalated and not played.player.escalate for played in ended),
        "Median questions in a whole interview": median(lengths) if lengths else "none was whole",
        "Seconds a turn": _spread([message.seconds for message in sent]),
        "CPU seconds a turn": _spread([message.cpu_seconds for message in sent]),
        "Hardware": hardware(),
    }
    lines = ["| Measure | Result |", "|---|---|", *(f"| {name} | {value} |" for name, value in figures.items())]
    if details:
        lines += [line for played in ended for line in _details(played)]
    return "\n".join(lines)


def _share(count: int, whole: int) -> str:
    return f"{count} of {whole} ({count / whole:.1%})" if whole else "0 of 0"


def _spread(values: list[float]) -> str:
    return f"median {median(values):.2f}, slowest {max(values):.2f}; {sum(v >= 1 for v in values)} took 1 s or more"


def _details(played: Played) -> Iterator[str]:
    state, player = played.state, played.player
    mark = "right" if played.right else "WRONG"
    yield f"\n{player.patient}: {mark}, {state.status}, {len(state.questions)} questions"
    yield f"  key {', '.join(player.outcome)}; named {', '.join(played.named) or 'nothing'}"
    if played.disclosed != played.alerted:
        yield f"  disclosed {sorted(played.disclosed)}; alerted {sorted(played.alerted)}"
    for number, meant, taken in played.judged():
        if meant != taken:
            words = state.turns[2 * number + 1].text
            yield f"  {state.questions[number].topic}: meant {meant}, taken as {taken}: {words}"
    # The player never sees these decisions, so they are listed for reading and are not in the figures.
    asked = {id_ for question in state.questions for id_ in (question.topic, *question.listed)}
    for id_, inquiry in state.inquiries.items():
        if id_ not in asked and inquiry.decision and inquiry.decision.quotes and inquiry.decision.days is None:
            yield f"  {id_}: {inquiry.decision.action} without asking: {inquiry.decision.quotes[0].text}"
