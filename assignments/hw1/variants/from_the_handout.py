"""A right answer written from the handout alone, before its author had seen any test: plain and naive."""

import html as entities
import math
import re

CLITICS = ["n't", "'s", "'m", "'d", "'re", "'ve", "'ll"]  # option: clitics
KEEP_HYPHENS = True  # option: keep_hyphens
LAST_STEP = 2  # option: porter_steps
END_MARKER = "_"  # option: end_marker
END = [END_MARKER] if END_MARKER else []

WORD = r"[^\W\d_]+"
KINDS = [
    r"https?://\S+",
    r"(?:[^\W_]|[.-])+@(?:[^\W_]|[.-])*[^\W_]",
    r"rock 'n' roll\b",
    r"Ph\.D\b",
    r"(?:[A-Z]\.){2,}",
    r"[A-Z]+(?:&[A-Z]+)+",
    r"\d+/\d+/\d+",
    r"\$?\d+(?:\.\d+)?%?",
    r"[#@][^\W\d_][^\W_]*",
    r"[:;]-?[()]",
    r"\.\.\.",
    WORD + ("(?:[-'’]" if KEEP_HYPHENS else "(?:['’]") + WORD + ")*",
    r"\S",
]


def tokenize(text):
    tokens = []
    for token in re.findall("|".join(KINDS), text):
        cuts = [-len(clitic) for clitic in CLITICS if token.replace("’", "'").endswith(clitic)]
        tokens += [token[: cuts[0]], token[cuts[0] :]] if cuts else [token]
    return tokens


def normalize(tokens):
    kept = []
    for token in tokens:
        if any(character.isalnum() for character in token):
            kept.append(token.lower())
    return kept


def page_vocabulary(html):
    text = re.sub(r"(?is)<!--.*?-->|<script\b.*?</script\s*>|<style\b.*?</style\s*>|<[^>]*>", " ", html)
    return sorted(set(normalize(tokenize(entities.unescape(text)))))


def shape(word):
    letters = ""
    for letter in word:
        vowel = letter in "aeiou" or (letter == "y" and letters.endswith("c"))
        letters += "v" if vowel else "c"
    return letters


def measure(word):
    return shape(word).count("vc")


def repair(word):
    if word[-2:] in ("at", "bl", "iz"):
        return word + "e"
    if len(word) > 1 and word[-1] == word[-2] and shape(word)[-1] == "c" and word[-1] not in "lsz":
        return word[:-1]
    if measure(word) == 1 and shape(word).endswith("cvc") and word[-1] not in "wxy":
        return word + "e"
    return word


STEP_2 = """ational:ate tional:tion enci:ence anci:ance izer:ize abli:able alli:al entli:ent eli:e ousli:ous
ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble"""
STEP_3 = "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"
STEP_4 = "al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: ion: ou: ism: ate: iti: ous: ive: ize:"


def use_longest(word, rules, above):
    longest, replacement = "", ""
    for rule in rules.split():
        old, new = rule.split(":")
        if word.endswith(old) and len(old) > len(longest):
            longest, replacement = old, new
    if longest and measure(word[: -len(longest)]) > above:
        word = word[: -len(longest)] + replacement
    return word


def stem(word):
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]

    if word.endswith("eed"):
        if measure(word[:-3]) > 0:
            word = word[:-1]
    elif word.endswith("ed") and "v" in shape(word[:-2]):
        word = repair(word[:-2])
    elif word.endswith("ing") and "v" in shape(word[:-3]):
        word = repair(word[:-3])

    if word.endswith("y") and "v" in shape(word[:-1]):
        word = word[:-1] + "i"

    if LAST_STEP >= 2:
        word = use_longest(word, STEP_2, 0)
    if LAST_STEP >= 3:
        word = use_longest(word, STEP_3, 0)
    if LAST_STEP >= 4 and not re.search("[^st]ion$", word):
        word = use_longest(word, STEP_4, 1)
    if LAST_STEP >= 5:
        base = word[:-1]
        ends_cvc = shape(base).endswith("cvc") and base[-1] not in "wxy"
        if word.endswith("e") and (measure(base) > 1 or (measure(base) == 1 and not ends_cvc)):
            word = base
        if word.endswith("ll") and measure(word) > 1:
            word = word[:-1]
    return word


def guesses(token):
    found = []
    for rule in ["s:", "es:", "ies:y", "ves:f", "ed:e", "ed:", "ied:y", "ing:e", "ing:"]:
        old, new = rule.split(":")
        if token.endswith(old):
            found.append(token[: -len(old)] + new)
    doubled = re.fullmatch(r"(.*(.))\2(?:ed|ing)", token)
    if doubled:
        found.append(doubled.group(1))
    return found


def lemmatize(tokens, lexicon, irregular):
    lemmas = []
    for token in tokens:
        if token in irregular:
            lemmas.append(irregular[token])
        else:
            known = [word for word in [token, *guesses(token)] if word in lexicon]
            lemmas.append(known[0] if known else token)
    return lemmas


def join_pair(symbols, left, right):
    position = 0
    while position < len(symbols) - 1:
        if symbols[position] == left and symbols[position + 1] == right:
            symbols[position : position + 2] = [left + right]
        position += 1


def learn_bpe(word_counts, k):
    spelled = {word: [*word, *END] for word in word_counts}
    merges = []
    while len(merges) < k:
        counts = {}
        for word, symbols in spelled.items():
            for i in range(len(symbols) - 1):
                pair = (symbols[i], symbols[i + 1])
                counts[pair] = counts.get(pair, 0) + word_counts[word]
        if not counts:
            break
        best = sorted(counts, key=counts.get)[-1]
        merges.append(best)
        for symbols in spelled.values():
            join_pair(symbols, *best)
    return merges


def encode_bpe(word, merges):
    symbols = [*word, *END]
    for left, right in merges:
        join_pair(symbols, left, right)
    return symbols


def segment_chinese(text, word_counts):
    total = sum(word_counts.values())
    best = [(0.0, [])]
    for end in range(1, len(text) + 1):
        options = []
        for start in range(end):
            piece = text[start:end]
            if piece in word_counts or len(piece) == 1:
                score, pieces = best[start]
                options.append((score + math.log(word_counts.get(piece, 1) / total), [*pieces, piece]))
        best.append(max(options))
    return best[-1][1]
