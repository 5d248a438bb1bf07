"""Which of a file's possible labels are real speakers, and which are only speech with a colon in it."""

import re
from collections import Counter

from sounding.formats.layouts.line_labels import LineLabel, possible_labels
from sounding.formats.speakers.prose import could_be_name, ends_sentence, looks_like_name
from sounding.formats.speakers.vocabulary import is_stock_label, roles_of_initials

_OPEN_ENDED = re.compile(r"\b(?:my|the|a|an|her|his|our|their|your|to|told|asked)$", re.I)
_AMOUNT = re.compile(r"[\d.]+ ?(?:mg|mcg|ml|%|/ ?10|out of|hours?|hrs?)\b", re.I)
_WRAPPED_LINE_LENGTH = 50
# Forms that ordinary prose seldom takes by chance.
_DELIBERATE = ("colon", "timed", "bracket")


def find_labels(lines: list[str], forms: tuple[str, ...] | None = None) -> list[LineLabel | None]:
    """Each line's label, or None where the line is only speech. `forms` restricts the ways of labelling.

    Most files keep to one form. In that form a new name is believed. In any other, only a known speaker's name is.
    """
    readings = [[label for label in possible_labels(line) if not forms or label.form in forms] for line in lines]
    cast = _Cast([label for options in readings for label in options])
    next_speakers = [""] * len(lines)
    for index in range(len(lines) - 1, 0, -1):
        usual = (label.key for label in readings[index] if label.form == cast.form)
        next_speakers[index - 1] = next(usual, next_speakers[index])

    labels: list[LineLabel | None] = []
    awaiting_speech = False  # True below a label that has no words on its own line.
    for line, before, options, next_speaker in zip(lines, ["", *lines], readings, next_speakers, strict=False):
        found = cast.choose(options, before, awaiting_speech, next_speaker)
        labels.append(found)
        if line:
            awaiting_speech = found is not None and not found.text
    return labels


class _Cast:
    """The file's usual form of label, and the names that it takes. A stock name is a role or "Speaker 2"."""

    def __init__(self, possible: list[LineLabel]) -> None:
        counts = Counter((label.form, label.key) for label in possible)
        keys = {key for _, key in counts}
        self.stock = set(filter(is_stock_label, keys)) | set(roles_of_initials(sorted(keys)))
        weights: Counter[str] = Counter()
        for label in possible:
            weights[label.form] += self._weight(label, counts[label.form, label.key])
        self.form = max(+weights, key=lambda form: (weights[form], form == "timed", form == "colon"), default=None)
        usual = [label for label in possible if label.form == self.form]
        self.counts = Counter(label.key for label in usual)
        self.turns = len(usual)
        self.spellings = {name for name, count in Counter(label.name for label in usual).items() if count > 2}

    def choose(
        self, options: list[LineLabel], before: str, awaiting_speech: bool, next_speaker: str
    ) -> LineLabel | None:
        options = [label for label in options if not self._is_speech(label, before)]
        for label in options:
            if label.form == self.form and self._fits_usual_form(label, before, awaiting_speech):
                return label
        if awaiting_speech:
            return None
        other_forms = (label for label in options if label.form != self.form)
        return next((label for label in other_forms if self._is_slip(label, next_speaker)), None)

    def _weight(self, label: LineLabel, count: int) -> int:
        """How strongly one line says that its form is the file's, from 0 to 4."""
        if label.key in self.stock:
            return 4
        is_deliberate = label.form in _DELIBERATE
        if count > 1 and could_be_name(label.name) and label.form != "dot":
            if looks_like_name(label.name):
                return 3
            return 2 if is_deliberate else 0
        if is_deliberate and looks_like_name(label.name):
            return 1
        return 1 if label.form == "colon" and count > 2 else 0

    def _is_regular(self, label: LineLabel) -> bool:
        """Whether the name opens an eighth of the turns. Even "You" is a speaker if it opens a third."""
        count = self.counts[label.key]
        if count >= max(3, self.turns / 3) and self.form != "alone" and len(label.name) < 20:
            return True
        return count >= max(2, self.turns / 8) and (label.key in self.stock or could_be_name(label.name))

    def _is_speech(self, label: LineLabel, before: str) -> bool:
        """A wrapped "… I told my / doctor: no", or a sound such as "[door slams]"."""
        if label.form == "bracket" and not (label.text or label.key in self.stock or looks_like_name(label.name)):
            return True
        unusual = label.name.islower() and label.name not in self.spellings and not label.time
        return unusual and bool(_OPEN_ENDED.search(before[-12:]))

    def _fits_usual_form(self, label: LineLabel, before: str, awaiting_speech: bool) -> bool:
        is_stock = label.key in self.stock
        is_right_below_a_name = awaiting_speech and bool(before)
        if label.form == "alone" and is_right_below_a_name and not is_stock:
            return False
        if self._is_regular(label) or (is_stock and label.form in (*_DELIBERATE, "tab")):
            return True
        if label.form == "timed":
            is_one_word_answer = is_right_below_a_name and " " not in label.name  # "Probably 3:30"
            after_gap = not before and not awaiting_speech
            return after_gap or (looks_like_name(label.name) and not is_one_word_answer)
        if awaiting_speech or label.form == "dot":
            return False
        if is_stock or label.form == "alone":
            return is_stock
        return self._is_rare_speaker(label, before)

    def _is_rare_speaker(self, label: LineLabel, before: str) -> bool:
        """Whether a name that seldom appears is someone who spoke, and not "Sertraline: 50 mg"."""
        recurs = self.counts[label.key] > 1
        if looks_like_name(label.name):
            may_be_speech = label.form == "dash" or _is_wrapped(before) or _AMOUNT.match(label.text)
            return recurs or not may_be_speech
        words = label.name.split()
        if label.name[0].isupper() and len(words) <= 3 and is_stock_label(words[-1]):  # "Ward nurse"
            return could_be_name(label.name) and not _is_wrapped(before)
        file_is_lower_case = all(map(str.islower, self.spellings))
        return recurs and file_is_lower_case and could_be_name(label.name)

    def _is_slip(self, label: LineLabel, next_speaker: str) -> bool:
        """Whether a known speaker was labelled, this once, in another form."""
        known = self._is_regular(label) or (label.key in self.stock and self.counts[label.key] > 0)
        if label.form in ("colon", "bracket"):
            is_new_role = label.key in self.stock and label.form == "colon" and self.form != "timed"
            return known or is_new_role
        spelt_alike = len(label.name) > 1 and (label.name in self.spellings or not label.name.islower())
        # "Doctor - I can't go on" is the patient's if the doctor's own label comes next.
        return known and spelt_alike and label.form != "dot" and label.key != next_speaker


def _is_wrapped(line: str) -> bool:
    return line.endswith(",") or (len(line) >= _WRAPPED_LINE_LENGTH and not ends_sentence(line))
