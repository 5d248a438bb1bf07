"""Where the trained weights are, and what each of the networks' outputs means."""

from pathlib import Path
from typing import get_args

from sounding.model import RISK_KINDS, Heading, MessageKind, RiskLabel, SymptomLabel, Verdict
from sounding.reading.signs import FREQUENCY_SIGN, RiskSign, SymptomSign, heading_sign, risk_sign, symptom_sign
from sounding.topics import DRUG_USES, TOPICS

WEIGHTS = Path(__file__).parent / "weights"
ADAPTER = WEIGHTS / "adapter.safetensors"
FINDER = WEIGHTS / "finder.safetensors"
HIGHLIGHTER = WEIGHTS / "highlighter.safetensors"
WEIGHING = WEIGHTS / "weighing.json"

# In the entailment head's own order: entailed, neutral, contradicted.
VERDICTS: tuple[Verdict, ...] = ("met", "unclear", "not_met")
FREQUENCIES: tuple[SymptomLabel, ...] = ("present", "1", "2", "3")
RISK_LABELS: tuple[RiskLabel, ...] = get_args(RiskLabel)
MESSAGE_KINDS: tuple[MessageKind, ...] = get_args(MessageKind)
HEADINGS: tuple[Heading, ...] = get_args(Heading)

# Where each head lies in the large model's output.
STANCE, FREQUENCY, RISK, MESSAGE = slice(0, 3), slice(3, 7), slice(7, 42), slice(42, 52)

# And in the highlighter's. Its flags say that a word is highlighted, is key, opens a highlight and names a drug.
FLAGS = slice(0, 4)
TOPIC = slice(FLAGS.stop, FLAGS.stop + len(TOPICS))
USE = slice(TOPIC.stop, TOPIC.stop + len(DRUG_USES))

# The items of PHQ-9 and GAD-7, which are the symptoms that the finder knows.
SYMPTOMS = (
    *("interest", "mood", "sleep", "energy", "appetite", "worth", "concentration", "movement", "self_harm"),
    *("nervous", "worry_control", "worry_excess", "relaxing", "restless", "irritable", "afraid"),
)

# The finder's outputs, in order.
SIGNS = (
    *(symptom_sign(symptom, sign) for symptom in SYMPTOMS for sign in get_args(SymptomSign)),
    *(risk_sign(kind, sign) for kind in RISK_KINDS for sign in get_args(RiskSign)),
    *(heading_sign(heading) for heading in HEADINGS),
    FREQUENCY_SIGN,
)
