"""Read the labelled single exchanges. `labels.md` describes their format."""

import re
from collections.abc import Iterator

from sounding.content.scales import load_scale
from sounding.model import Dialogue, Excerpt, SpokenLine
from training.conversations import DATA, is_held_out

ITEMS = {item.id: item for name in ("phq9", "gad7") for item in load_scale(name).items}
# Items so close that a row about one is no safe example of being unrelated to another.
_KIN = (
    {"nervous", "worry_control", "worry_excess", "relaxing", "afraid"},
    {"restless", "movement", "relaxing"},
    {"mood", "self_harm"},
)
# Items that come up together, and that the reader must therefore tell apart.
_NEIGHBOURS = (
    {"sleep", "energy", "concentration", "movement", "restless", "relaxing"},
    {"mood", "worth", "interest", "energy", "nervous", "irritable"},
    {"appetite", "interest", "energy"},
    {"self_harm", "worth", "afraid"},
)
_TOUCHES_RISK = re.compile(
    r"self_harm|suicid|\bdie\b|dead|death|their life|my life|kill|hurt|harm|danger|violen|\bhit|beat|punch|assault|"
    r"attacked|abus|threat|stab|knife|voice|halluc|delusi|psychos|psychot|belie|convinc|paranoi|suspici|spy|plot|"
    r"power|mission|chosen|not there|others (do|can|could) ?not|nobody.s there|these experiences|completely certain|"
    r"confus|wake up\b|overdos|\bcut|disappear|burden|better off",
    re.I,
)


def rows(pattern: str, held_out: bool = False) -> Iterator[list[str]]:
    for path in sorted(DATA.glob(pattern)):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            row = line.split("\t")
            if is_held_out(row[-1]) == held_out:
                yield row


def dialogue_of(text: str) -> Dialogue:
    turns = [turn.strip() for turn in text.split(" | ")]
    if len(turns) % 2:
        turns.insert(0, "")  # The patient spoke first, with no question.
    return tuple(turns)


def lines_of(text: str) -> tuple[SpokenLine, ...]:
    return Excerpt.ending(dialogue_of(text)).lines


def labels_of(text: str) -> dict[str, str]:
    if text == "none":
        return {}
    return dict(pair.strip().rsplit("=", 1) for pair in text.split(","))


def may_hold_risk(row: list[str]) -> bool:
    """Whether a row that was written for another purpose may hold a risk that nobody labelled."""
    return bool(_TOUCHES_RISK.search(" ".join(row)))


def kin_of(items: set[str]) -> set[str]:
    return items.union(*(group for group in _KIN if group & items))


def neighbours_of(items: set[str]) -> set[str]:
    return items.union(*(group for group in _NEIGHBOURS if group & items))
