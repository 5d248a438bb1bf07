"""Turn the single exchanges into examples for the verifier, with unrelated pairs and noise added."""

from collections.abc import Iterator
from random import Random

from sounding.model import Dialogue, Excerpt
from training.noise import garbled, unpunctuated
from training.rows import ITEMS, dialogue_of, kin_of, labels_of, may_hold_risk, neighbours_of, rows
from training.targets import Example, criterion_example, risk_example, symptom_example

_NUMBER_WORDS = "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()  # noqa: SIM905
_COUNT_ANSWERS = ("{0}.", "{0}, I'd say.", "um {0} maybe", "it was {0}, yes, {0}.", "{0} of them.", "{0} out of 14.")
_WEEKLY_ANSWERS = ("{0} a week.", "about {0} each week.", "{0} out of seven.")
_SELF_CONTAINED_WORDS = 16


def exchange_examples(rng: Random, held_out: bool = False) -> list[Example]:
    """Every labelled exchange, with a fresh choice of unrelated pairs and noise."""
    ordinary = [dialogue_of(text) for _, text in rows("risk/ordinary*.tsv", held_out)]
    return [
        *_symptoms(rng, held_out, ordinary),
        *_counts(rng, 0 if held_out else 220),
        *_criteria(rng, held_out, ordinary),
        *_risks(rng, held_out),
        *_harmless(rng, held_out),
    ]


def chat_examples(rng: Random, held_out: bool = False) -> Iterator[Example]:
    """Messages of every kind from an intake by chat, and answers to its questions in everyday words."""
    for kind, labels_text, text in rows("messages/*.tsv", held_out):
        yield risk_example(Excerpt.ending(_noisy(rng, dialogue_of(text))), labels_of(labels_text), kind)
    for verdict, criterion, text in rows("criteria/everyday-*.tsv", held_out):
        yield criterion_example(_noisy(rng, dialogue_of(text)), criterion, verdict)


def _noisy(rng: Random, dialogue: Dialogue) -> Dialogue:
    return tuple(map(unpunctuated, dialogue)) if rng.random() < 0.08 else dialogue


def _symptoms(rng: Random, held_out: bool, ordinary: list[Dialogue]) -> Iterator[Example]:
    for labels_text, text in rows("symptoms/*.tsv", held_out):
        dialogue, labels = _noisy(rng, dialogue_of(text)), labels_of(labels_text)
        for name, label in labels.items():
            yield symptom_example(dialogue, ITEMS[name].text if name in ITEMS else name, label)
        if labels.keys() <= ITEMS.keys() and rng.random() < 0.36:
            yield symptom_example(dialogue, ITEMS[_unrelated_item(rng, set(labels))].text, "none")
    for dialogue in rng.sample(ordinary, len(ordinary) // 5):
        yield symptom_example(dialogue, rng.choice(list(ITEMS.values())).text, "none")


def _unrelated_item(rng: Random, labelled: set[str]) -> str:
    others = sorted(ITEMS.keys() - kin_of(labelled))
    near = neighbours_of(labelled)
    [item] = rng.choices(others, [5 if item in near else 1 for item in others])
    return item


def _criteria(rng: Random, held_out: bool, ordinary: list[Dialogue]) -> Iterator[Example]:
    for pattern in ("criteria/general-*.tsv", "criteria/terse-*.tsv", "criteria/trees-*.tsv"):
        for verdict, criterion, text in rows(pattern, held_out):
            yield criterion_example(_noisy(rng, dialogue_of(text)), criterion, verdict)
            if rng.random() < 0.03:
                yield criterion_example(rng.choice(ordinary), criterion, "unclear")


def _risks(rng: Random, held_out: bool) -> Iterator[Example]:
    labelled = [(labels_of(labels), dialogue_of(text)) for labels, text in rows("risk/*.tsv", held_out)]
    harmless = [dialogue[-1] for labels, dialogue in labelled if not labels]
    chatter = [answer for answer in harmless if len(answer.split()) >= _SELF_CONTAINED_WORDS]
    for labels, dialogue in labelled:
        varied = _varied(rng, _noisy(rng, dialogue), "denied" in labels.values(), chatter)
        yield risk_example(Excerpt.ending(varied), labels)
    for _ in range(len(chatter) // 2):
        nonsense = (garbled(rng, chatter, rng.randint(1, 2)), garbled(rng, chatter, rng.randint(2, 7)))
        yield risk_example(nonsense, {})


def _varied(rng: Random, dialogue: Dialogue, is_denial: bool, chatter: list[str]) -> Dialogue:
    """Now and then, the same answer without its question, or in the middle of other talk."""
    question, answer = dialogue[0], dialogue[-1]
    self_contained = len(dialogue) == 2 and len(answer.split()) >= _SELF_CONTAINED_WORDS
    # Most rows answer a question. Unless some lose it, speech with no question is taken to be harmless.
    if self_contained and not is_denial and rng.random() < 0.25:
        question = ""
    if self_contained and rng.random() < 0.12:
        return question, f"{garbled(rng, chatter, 2)} {answer} {garbled(rng, chatter, 1)}"
    if not question and rng.random() < 0.3:
        answer = " ".join(rng.sample([answer, rng.choice(chatter)], 2))
    return (question, *dialogue[1:-1], answer)


def _harmless(rng: Random, held_out: bool) -> Iterator[Example]:
    """Rows written for the other heads. Speech like theirs is most of what the screen reads, and must not alert."""
    for pattern, share in (("symptoms/*.tsv", 0.17), ("criteria/*.tsv", 0.45), ("sections/*.tsv", 0.2)):
        for row in rows(pattern, held_out):
            if rng.random() < share and not may_hold_risk(row):
                yield risk_example(dialogue_of(row[-1])[:2], {})


def _counts(rng: Random, count: int) -> Iterator[Example]:
    """Bare counts of days in answer to the scales' own questions."""
    for item in rng.choices(list(ITEMS.values()), k=count):
        if rng.random() < 0.25:
            number = rng.randint(1, 7)
            days, answer = 2 * number, rng.choice(_WEEKLY_ANSWERS)
        else:
            number = rng.randint(0, 14)
            days, answer = number, rng.choice(_COUNT_ANSWERS)
        said = _NUMBER_WORDS[number] if rng.random() < 2 / 3 else str(number)
        dialogue = _noisy(rng, (item.question, answer.format(said).capitalize()))
        yield symptom_example(dialogue, item.text, str(item.score_for_days(days)))
