"""Stand-ins for the models, so that these tests show what code decides."""

import re
import zlib

import numpy as np

from sounding.content.trees import library
from sounding.errors import ModelUnavailableError
from sounding.interview.differential import result_of
from sounding.interview.state import replay
from sounding.risk.findings import Finding
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings


class UnsureReader:
    """Compares texts by their words, and reads only what a message is tagged with.

    "KIND pause" is a message of that kind, and "KIND stop 0.5" a doubtful one. "HAS low_mood" meets that criterion,
    and "LACKS low_mood" denies it.
    """

    def embed(self, texts):
        vectors = np.full((len(texts), 512), 1e-6, dtype=np.float32)
        for row, text in zip(vectors, texts, strict=True):
            row[[zlib.crc32(word.strip("?.,").encode()) % 512 for word in text.lower().split()]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def criteria(self, cases):
        return [self._verdict(dialogue[-1], claim) for dialogue, claim in cases]

    def _verdict(self, message, claim):
        for tag, id_ in re.findall(r"(HAS|LACKS) (\w+)", message):
            if library().criteria[id_].text == claim:
                return {"met": 0, "not_met": 0, "unclear": 0.02} | {"met" if tag == "HAS" else "not_met": 0.98}
        return {"met": 0.25, "not_met": 0.25, "unclear": 0.5}

    def messages(self, dialogues):
        tags = [re.search(r"KIND (\w+)(?: (0\.\d))?", dialogue[-1]) for dialogue in dialogues]
        return [{tag[1]: float(tag[2] or 1)} if tag else {"answer": 1.0} for tag in tags]

    def load(self):
        pass

    def symptoms(self, cases):
        return [{"none": 1.0} for _ in cases]


class TagDetector:
    """Finds what a message is tagged with, as in "RISK suicide urgent"."""

    def detect(self, transcript, since=0):
        quote = transcript.quote(since)
        if quote.text == "RISK broken":
            raise ModelUnavailableError("The detector is down.")
        if not (tag := re.search(r"RISK (\w+) (\w+)", quote.text)):
            return []
        kind, level = tag.groups()
        standing = "alert" if level in ("urgent", "doubtful") else level
        confidence = 0.4 if level == "doubtful" else 1
        return [
            Finding(
                kind=kind,
                standing=standing,
                urgent=level == "urgent",
                quotes=(quote,),
                confidence=confidence,
                detector="tag",
            )
        ]


class ScriptedModel:
    """Replies with `reply(fields)`, where `fields` are the schema's properties."""

    description = None

    def __init__(self, reply, window=4096):
        self.reply = reply
        self.window = window
        self.prompts = []

    def ask(self, messages, schema, parse, max_tokens):
        self.prompts.append("\n".join(message.content for message in messages))
        return parse(self.reply(schema["properties"]))


class ScriptedEngines:
    reader = UnsureReader()

    def __init__(self, model=None):
        self.model = model

    def language_model(self, spec):
        return self.model

    def detectors(self):
        return [TagDetector()]


def scripted_interviewer(model=None):
    return Interviewer(Settings(model="ollama:scripted" if model else "builtin"), ScriptedEngines(model))


class Talk:
    """One interview and its events."""

    def __init__(self, interviewer=None, **options):
        self.interviewer = interviewer or scripted_interviewer()
        self.events = []
        self.state = self.interviewer.start("test", self.events.append, **options)

    @property
    def topic(self):
        return self.state.reply.topic

    @property
    def topics(self):
        return [question.topic for question in self.state.questions]

    @property
    def result(self):
        return result_of(self.state)

    def say(self, *messages):
        for message in messages:
            self.state = self.interviewer.answer(self.state, message, self.events.append)
        return self

    def do(self, action):
        self.state = getattr(self.interviewer, action)(replay(self.events), self.events.append)
        return self

    def play(self, yes=(), until=None, otherwise="no", **answers):
        """Say yes to the topics in `yes`, and no to the rest."""
        while not self.state.ended and self.topic != until:
            about = {self.topic, *self.state.questions[-1].listed}
            self.say(answers.get(self.topic, otherwise if about.isdisjoint(yes) else "yes"))
        return self


DEPRESSED = (
    "low_mood",
    "low_most_days",
    "low_two_weeks",
    "lost_interest",
    "sleep_problems",
    "low_energy",
    "appetite_change",
    "daily_life_impaired",
)
HIGH = ("high_mood_spell", "high_less_need_for_sleep", "high_racing_thoughts", "high_talkative")
TRAUMA = (
    "traumatic_event",
    "trauma_reliving",
    "trauma_avoidance",
    "trauma_on_guard",
    "trauma_startled",
    "trauma_numb_or_blaming",
    "trauma_painful_feelings",
    "trauma_one_month",
)
