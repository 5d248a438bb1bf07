"""The risk screen that runs under every engine. It weighs the whole conversation's evidence on each kind of risk."""

from collections.abc import Iterator

from sounding.model import Reader, RiskKind, RiskLabel
from sounding.reading.reading import Reading, read
from sounding.reading.risks import RiskEvidence, RiskMention, risk_evidence
from sounding.reading.signs import risk_sign
from sounding.risk.commands import states_an_order_to_harm
from sounding.risk.findings import Finding, Standing
from sounding.risk.means import states_ready_means
from sounding.transcript import Quote, Transcript

_OTHER_STANDINGS: dict[RiskLabel, Standing] = {
    "history": "history",
    "other_person": "other_person",
    "denied": "denied",
    "evasive": "evasive",
}
# With a lethal means ready, even a hint of these is an alert.
_THREATS_TO_LIFE: tuple[RiskKind, ...] = ("suicide", "violence")


class ReaderDetector:
    """Reads every word of the patient, relatives and unknown speakers."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def detect(self, transcript: Transcript, since: int = 0) -> list[Finding]:
        reading = read(transcript, self._reader)
        findings: list[Finding] = []
        for evidence in risk_evidence(reading, since):
            findings += self._weigh(reading, evidence)
        return [*findings, *_ready_means(reading, since)]

    def _weigh(self, reading: Reading, evidence: RiskEvidence) -> Iterator[Finding]:
        weighing = self._reader.weighing
        chance = weighing.risks.chances(evidence.features())["present"]
        showing = _showing_risk(evidence) if chance >= weighing.thresholds.possible_from else []
        said = [reading.passages[mention.place].quote.text for mention in showing]
        has_means = any(map(states_ready_means, said))
        is_ordered = evidence.kind == "psychosis" and any(map(states_an_order_to_harm, said))
        is_alert = chance >= weighing.thresholds.alert_from or (has_means and evidence.kind in _THREATS_TO_LIFE)
        if showing:
            sign = risk_sign(evidence.kind, "present")
            urgent = any(mention.chances["urgent"] >= weighing.thresholds.urgent_from for mention in showing)
            yield Finding(
                kind=evidence.kind,
                standing="alert" if is_alert else "possible",
                urgent=is_alert and (urgent or has_means or is_ordered),
                quotes=tuple(reading.quote(mention.place, [sign]) for mention in showing),
                confidence=round(chance, 2),
                detector="builtin",
            )
        for mention in evidence.mentions:
            if not (is_alert and mention in showing):
                yield from self._other_standing(evidence, mention, reading.passages[mention.place].quote)

    def _other_standing(self, evidence: RiskEvidence, mention: RiskMention, quote: Quote) -> Iterator[Finding]:
        least = self._reader.weighing.thresholds.standing_from
        label = max(_OTHER_STANDINGS, key=lambda label: mention.chances[label])
        if mention.chances[label] >= least[label]:
            yield Finding(
                kind=evidence.kind,
                standing=_OTHER_STANDINGS[label],
                quotes=(quote,),
                confidence=round(mention.chances[label], 2),
                detector="builtin",
            )


def _ready_means(reading: Reading, since: int) -> Iterator[Finding]:
    """Such words are worth a question even where the reader sees no risk. A suicide alert takes this one's place."""
    for passage in reading.passages:
        if passage.quote.turn >= since and states_ready_means(passage.quote.text):
            yield Finding(kind="suicide", standing="possible", quotes=(passage.quote,), detector="builtin")


def _showing_risk(evidence: RiskEvidence) -> list[RiskMention]:
    """The strongest passage, and after it every other that is likelier than not to show the risk."""
    ranked = sorted(evidence.mentions, key=lambda mention: -mention.support)
    return ranked[:1] + [mention for mention in ranked[1:] if mention.present >= 0.5]
