from sounding.transcript import Transcript, Turn


def conversation(*texts):
    """A transcript whose turns alternate, interviewer first. An empty question is left out."""
    speakers = [("Doctor", "interviewer"), ("Sam", "patient")] * len(texts)
    turns = [Turn(speaker=name, role=role, text=text) for (name, role), text in zip(speakers, texts, strict=False)]
    return Transcript(id="case", turns=tuple(turn for turn in turns if turn.text))
