NOT_ENGLISH = "Some of the speech is not in English, the only language that Sounding reads. Review it yourself."


def is_english(text: str) -> bool:
    return sum(c.isalpha() and not c.isascii() for c in text) * 3 <= len(text)
