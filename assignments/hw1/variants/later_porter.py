"""The steps as Porter's later code has them: short words are left alone, and step 2 has `bli` and `logi`."""

import re

LAST_STEP = 2  # option: porter_steps

STEP_2 = (
    "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous ization:ize "
    "ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble logi:log"
)
STEP_3 = "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"
STEP_4 = "al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: (?<=[st])ion: ou: ism: ate: iti: ous: ive: ize:"


def consonant(word, i):
    return word[i] not in "aeiou" and (word[i] != "y" or i == 0 or not consonant(word, i - 1))


def m(word):
    return sum(consonant(word, i) and not consonant(word, i - 1) for i in range(1, len(word)))


def has_vowel(word):
    return not all(consonant(word, i) for i in range(len(word)))


def cvc(word):
    return [consonant(word, i) for i in range(len(word))][-3:] == [True, False, True] and word[-1] not in "wxy"


def first_rule(word, rules, least):
    for old, new in (rule.split(":") for rule in rules.split()):
        if found := re.search(f"{old}$", word):
            return word[: found.start()] + new if m(word[: found.start()]) >= least else word
    return word


def stem(word):
    if len(word) <= 2:
        return word
    word = re.sub(r"(?<=ss)es$|(?<=i)es$|(?<!s)s$", "", word)
    if word.endswith("eed"):
        word = word[:-1] if m(word[:-3]) else word
    elif (found := re.fullmatch("(.*)(?:ed|ing)", word)) and has_vowel(found[1]):
        word, n = found[1], len(found[1])
        if word[-2:] in ("at", "bl", "iz"):
            word += "e"
        elif n > 1 and word[-1] == word[-2] and consonant(word, n - 1):
            word = word if word[-1] in "lsz" else word[:-1]
        elif m(word) == 1 and cvc(word):
            word += "e"
    if word[-1] == "y" and has_vowel(word[:-1]):
        word = word[:-1] + "i"
    for rules, least in [(STEP_2, 1), (STEP_3, 1), (STEP_4, 2)][: LAST_STEP - 1]:
        word = first_rule(word, rules, least)
    if LAST_STEP == 5:
        if word[-1] == "e" and m(word) > cvc(word[:-1]):
            word = word[:-1]
        if word.endswith("ll") and m(word) > 1:
            word = word[:-1]
    return word
