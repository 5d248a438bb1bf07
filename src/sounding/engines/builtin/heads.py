"""Where the trained weights are, and what each of the network's outputs means."""

from pathlib import Path
from typing import get_args

from sounding.model import RiskKind, RiskLabel, Subject, SymptomLabel, Verdict

ADAPTER = Path(__file__).parent / "weights" / "adapter.safetensors"
SUBJECT_HEAD = Path(__file__).parent / "weights" / "subjects.safetensors"

# In the entailment head's own order: entailed, neutral, contradicted.
VERDICTS: tuple[Verdict, ...] = ("met", "unclear", "not_met")
FREQUENCIES: tuple[SymptomLabel, ...] = ("present", "1", "2", "3")
RISK_KINDS: tuple[RiskKind, ...] = get_args(RiskKind)
RISK_LABELS: tuple[RiskLabel, ...] = get_args(RiskLabel)
SUBJECTS: tuple[Subject, ...] = get_args(Subject)

STANCE, FREQUENCY, RISK = slice(0, 3), slice(3, 7), slice(7, 37)
