"""What tables and JSON call their fields, best first, in lower case without punctuation."""

from sounding.formats.speakers.vocabulary import is_stock_label, role_named
from sounding.transcript import Role

TEXT_KEYS = (
    "text", "utterance", "utterancetext", "transcript", "transcription", "dialogue", "dialog", "speech", "content",
    "message", "messagetext", "value", "sentence", "said", "whatwassaid", "spokentext", "statement", "verbatim", "body",
    "punctuatedword", "word", "words", "response", "texte", "texto",
)  # fmt: skip
SPEAKER_KEYS = (
    "speaker", "speakername", "speakerlabel", "speakerid", "speakertag", "spk", "who", "interlocutor", "speakerrole",
    "role", "participantrole", "from", "sender", "author", "name", "person", "participant", "talker", "voice", "actor",
    "user", "channel", "sprecher", "locuteur", "hablante",
)  # fmt: skip
START_KEYS = (
    "starttime", "start", "startms", "starttimems", "starts", "startsec", "startseconds", "begin", "begintime", "onset",
    "time", "timestamp", "timecode", "tmin", "ts", "offset", "createdat",
)  # fmt: skip
INTERVIEW_KEYS = frozenset(
    f"{noun}{suffix}"
    for noun in ("interview", "session", "conversation", "conv", "transcript", "dialogue", "participant", "patient",
                 "subject", "record", "file", "case", "visit", "encounter", "")
    for suffix in ("", "id", "name", "number", "no")
) - {"", "name", "number", "no", "transcript", "dialogue"}  # fmt: skip


def dialogue_role(key: str) -> Role | None:
    """The role of a field that holds one side's words, such as "question" or "patient"."""
    if key in ("question", "questions", "q", "prompt"):
        return "interviewer"
    if key in ("answer", "answers", "a", "response", "reply"):
        return "patient"
    role = role_named(key) if key.isalpha() and is_stock_label(key) else None
    return None if role == "unknown" else role
