import re

SHORT = {"mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "sen.", "gen.", "capt.", "sgt."}


def split_sentences(text):
    sentences, start = [], 0
    for m in re.finditer(r"""[.?!]+["”’)]*(?=\s+[^\sa-z\d])""", text):
        last = text[: m.end()].split()[-1]
        if last.lower() not in SHORT and not re.fullmatch(r"[A-Z]\.", last):
            sentences.append(text[start : m.end()].strip())
            start = m.end()
    return sentences + [text[start:].strip()]
