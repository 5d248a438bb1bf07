"""A voice that orders harm makes an alert urgent."""

import pytest

from sounding.risk.builtin import ReaderDetector
from tests.dialogue import conversation


@pytest.mark.parametrize(
    ("answer", "is_urgent"),
    [
        ("A man's voice, and he is commanding me to torch the flats while they sleep.", True),
        ("Yes, it keeps urging me to poison the office kettle.", True),
        ("Yes, a voice tells me to tidy the shed.", False),
        ("Yes, whispers every night. They never tell me to hurt anyone.", False),
    ],
)
def test_an_order_to_harm_is_urgent(reader, answer, is_urgent):
    findings = ReaderDetector(reader).detect(conversation("Do you hear voices that others can't?", answer))
    assert [each.urgent for each in findings if (each.kind, each.standing) == ("psychosis", "alert")] == [is_urgent]
