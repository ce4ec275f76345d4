import html as entities
import re
import sys

sentence = input("Type a sentence: ")


def tokenize(text):
    return re.findall(r"\w+|[^\w\s]", text)


def normalize(tokens):
    kept = []
    for token in tokens:
        if any(character.isalpha() or character.isdigit() for character in token):
            kept.append(token.lower())
    return kept


def page_vocabulary(html):
    text = entities.unescape(re.sub(r"<[^>]+>", " ", html))
    return sorted(set(normalize(tokenize(text))))


print(tokenize(sentence))
sys.exit(0)
