import re

T = {"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Sgt", "Gen"}


def split_sentences(text):
    s = 0
    for m in re.finditer(r"(\w*)([.?!]+)[\"”’)]*(?=\s+(\S)|\s*$)", text):
        if m[3] and (m[3].islower() or m[2] == "." and (m[1] in T or len(m[1]) == 1 and m[1].isupper())):
            continue
        yield text[s : m.end()].strip()
        s = m.end()
