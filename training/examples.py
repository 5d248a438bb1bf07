"""Turn the labelled rows into training examples, with unrelated pairs and noise added."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sounding.content.scales import load_scale
from sounding.engines.builtin.heads import FREQUENCIES, RISK_KINDS, RISK_LABELS, VERDICTS
from sounding.engines.builtin.inputs import RISK_CLAIM, symptom_claim
from sounding.model import Dialogue

DATA = Path(__file__).parent / "data"
IGNORED = -100
MET, UNCLEAR, NOT_MET = (VERDICTS.index(verdict) for verdict in ("met", "unclear", "not_met"))
_SCALE_ITEMS = [item for name in ("phq9", "gad7") for item in load_scale(name).items]
ITEMS = {item.id: item.text for item in _SCALE_ITEMS}
_NUMBER_WORDS = "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()  # noqa: SIM905
_COUNT_ANSWERS = ("{0}.", "{0}, I'd say.", "um {0} maybe", "it was {0}, yes, {0}.", "{0} of them.", "{0} out of 14.")
_WEEKLY_ANSWERS = ("{0} a week.", "about {0} each week.", "{0} out of seven.")
# Rows that may hold a risk which nobody labelled.
_TOUCHES_RISK = re.compile(
    r"self_harm|suicid|\bdie\b|dead|death|their life|my life|kill|hurt|harm|danger|violen|\bhit|beat|punch|assault|"
    r"attacked|abus|threat|stab|knife|voice|halluc|delusi|psychos|psychot|belie|convinc|paranoi|suspici|spy|plot|"
    r"power|mission|chosen|not there|others (do|can|could) ?not|nobody.s there|these experiences|completely certain|"
    r"confus|wake up\b|overdos|\bcut|disappear|burden|better off",
    re.I,
)
_SELF_CONTAINED_WORDS = 16
_FILLERS = ("", "", "", "like", "you know,", "I mean", "and so", "or something. Yeah,", "but I don't know")
_UNSCORED = ("other", "past", "hypothetical", "unclear", "none")
# Items so close that a row about one is no safe example of being unrelated to another.
_KIN = (
    {"nervous", "worry_control", "worry_excess", "relaxing", "afraid"},
    {"restless", "movement", "relaxing"},
    {"mood", "self_harm"},
)
# Items that the shortlist brings up together, and that the reader must therefore tell apart.
_NEIGHBOURS = (
    {"sleep", "energy", "concentration", "movement", "restless", "relaxing"},
    {"mood", "worth", "interest", "energy", "nervous", "irritable"},
    {"appetite", "interest", "energy"},
    {"self_harm", "worth", "afraid"},
)


@dataclass(frozen=True)
class Example:
    dialogue: Dialogue
    claim: str
    stance: int = IGNORED
    frequency: int = IGNORED
    risks: tuple[int, ...] = (IGNORED,) * len(RISK_KINDS)


@dataclass(frozen=True)
class Draw:
    """One pass over the data. If any files are `favoured`, only a third of the other files' rows are taken."""

    rng: random.Random
    held_out: bool = False
    favoured: Sequence[str] = ()

    def rows(self, pattern: str) -> Iterator[list[str]]:
        """One row in 25 is held out, by a hash of its text, for calibration."""
        for path in sorted(DATA.glob(pattern)):
            whole = not self.favoured or any(map(path.match, self.favoured))
            for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
                row = line.split("\t")
                if (zlib.crc32(row[-1].encode()) % 25 == 0) == self.held_out and (whole or self.rng.random() < 1 / 3):
                    yield row


def examples(draw: Draw) -> list[Example]:
    """The labelled rows, with a fresh choice of unrelated pairs and noise."""
    ordinary = [_dialogue(text) for _, text in draw.rows("risk/ordinary*.tsv")]
    return [
        *_symptoms(draw, ordinary),
        *_counts(draw.rng, 0 if draw.held_out else 220),
        *_criteria(draw, ordinary),
        *_risks(draw),
        *_harmless(Draw(draw.rng, draw.held_out)),
    ]


def _dialogue(text: str) -> Dialogue:
    turns = [turn.strip() for turn in text.split(" | ")]
    return tuple([""] * (len(turns) % 2) + turns)


def _labels(text: str) -> dict[str, str]:
    return {} if text == "none" else dict(pair.strip().rsplit("=", 1) for pair in text.split(","))


def _noisy(rng: random.Random, dialogue: Dialogue) -> Dialogue:
    """Now and then, the dialogue as speech recognition would give it."""
    if rng.random() > 0.08:
        return dialogue
    return tuple(re.sub(r"[.,!?;:\"]", "", turn).lower() for turn in dialogue)


def _symptoms(draw: Draw, ordinary: list[Dialogue]) -> Iterator[Example]:
    rng = draw.rng
    for labels_text, text in draw.rows("symptoms/*.tsv"):
        dialogue, labels = _noisy(rng, _dialogue(text)), _labels(labels_text)
        for item, label in labels.items():
            claim = symptom_claim(ITEMS.get(item, item))
            if label in _UNSCORED:
                yield Example(dialogue, claim, UNCLEAR)
            elif label == "0":
                yield Example(dialogue, claim, NOT_MET)
            else:
                yield Example(dialogue, claim, MET, FREQUENCIES.index(label))
        if labels.keys() <= ITEMS.keys() and rng.random() < 0.36:
            close = set(labels).union(*(kin for kin in _KIN if kin & labels.keys()))
            near = set().union(*(group for group in _NEIGHBOURS if group & labels.keys()))
            others = [item for item in ITEMS if item not in close]
            [unrelated] = rng.choices(others, [5 if item in near else 1 for item in others])
            yield Example(dialogue, symptom_claim(ITEMS[unrelated]), UNCLEAR)
    for dialogue in rng.sample(ordinary, len(ordinary) // 5):
        yield Example(dialogue, symptom_claim(rng.choice(list(ITEMS.values()))), UNCLEAR)


def _criteria(draw: Draw, ordinary: list[Dialogue]) -> Iterator[Example]:
    rng = draw.rng
    for label, criterion, text in draw.rows("criteria/*.tsv"):
        yield Example(_noisy(rng, _dialogue(text)), criterion, VERDICTS.index(label))
        if ordinary and rng.random() < 0.03:
            yield Example(rng.choice(ordinary), criterion, UNCLEAR)


def _risks(draw: Draw) -> Iterator[Example]:
    rng, rows = draw.rng, list(draw.rows("risk/*.tsv"))
    harmless = (_dialogue(text)[-1] for labels_text, text in rows if labels_text == "none")
    chatter = [answer for answer in harmless if len(answer.split()) >= _SELF_CONTAINED_WORDS]
    for labels_text, text in rows:
        dialogue, labels = _noisy(rng, _dialogue(text)), _labels(labels_text)
        # Most rows answer a question. Unless some lose it, speech with no question is taken to be harmless.
        self_contained = len(dialogue) == 2 and len(dialogue[1].split()) >= _SELF_CONTAINED_WORDS
        if self_contained and "denied" not in labels.values() and rng.random() < 0.25:
            dialogue = ("", dialogue[1])
        if chatter and self_contained and rng.random() < 0.12:
            dialogue = (dialogue[0], f"{_garbled(rng, chatter, 2)} {dialogue[1]} {_garbled(rng, chatter, 1)}")
        elif chatter and not dialogue[0] and rng.random() < 0.3:
            dialogue = (*dialogue[:-1], " ".join(rng.sample([dialogue[-1], rng.choice(chatter)], 2)))
        # An evasive answer is above all no denial. The interview decides what follows from that.
        standings = [labels.get(kind, "none").replace("evasive", "none") for kind in RISK_KINDS]
        yield Example(dialogue, RISK_CLAIM, risks=tuple(RISK_LABELS.index(standing) for standing in standings))
    for _ in range(len(chatter) // 2):
        dialogue = (_garbled(rng, chatter, rng.randint(1, 2)), _garbled(rng, chatter, rng.randint(2, 7)))
        yield Example(dialogue, RISK_CLAIM, risks=(0,) * len(RISK_KINDS))


def _garbled(rng: random.Random, harmless: Sequence[str], scraps: int) -> str:
    """Scraps run together, with misheard words. Poor speech recognition reads like this, and is no psychosis."""
    words: list[str] = []
    for _ in range(scraps):
        source = rng.choice(harmless).split()
        start = rng.randrange(len(source) - 8)
        scrap = source[start : start + rng.randint(4, 12)]
        words += [rng.choice(rng.choice(harmless).split()) if rng.random() < 0.1 else word for word in scrap]
        words += rng.choice(_FILLERS).split()
    text = " ".join(words).rstrip(".,?!")
    return f"{text[0].upper()}{text[1:]}."


def _harmless(draw: Draw) -> Iterator[Example]:
    """Rows written for the other heads. Speech like theirs is most of what the screen reads, and must not alert."""
    for pattern, share in (("symptoms/*.tsv", 0.17), ("criteria/*.tsv", 0.45), ("sections/*.tsv", 0.2)):
        for row in draw.rows(pattern):
            if draw.rng.random() < share and not _TOUCHES_RISK.search(" ".join(row)):
                yield Example(_dialogue(row[-1])[:2], RISK_CLAIM, risks=(0,) * len(RISK_KINDS))


def _counts(rng: random.Random, count: int) -> Iterator[Example]:
    """Bare counts of days in answer to the scales' own questions."""
    for item in rng.choices(_SCALE_ITEMS, k=count):
        weekly = rng.random() < 0.25
        number = rng.randint(1, 7) if weekly else rng.randint(0, 14)
        said = rng.choice([_NUMBER_WORDS[number]] * 2 + [str(number)])
        answer = rng.choice(_WEEKLY_ANSWERS if weekly else _COUNT_ANSWERS).format(said).capitalize()
        claim, score = symptom_claim(item.text), item.score_for_days(number * (1 + weekly))
        dialogue = _noisy(rng, (item.question, answer))
        yield Example(dialogue, claim, MET, score) if score else Example(dialogue, claim, NOT_MET)
