"""For each part, calls on real text and how much of each answer is right. No test or weight has a say here."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from importlib import import_module
from itertools import cycle, pairwise, product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from assignments.hw1.keys import chinese, stem, token_texts
from grader.suite import same
from reference import bpe, porter
from reference.gold import Document
from reference.lexicon import wordnet
from reference.normalize import normalize
from reference.tokenizer import Choices, tokenize
from reference.web import page_vocabulary

# The model answers say what is right where the reference library has other rules. They are written without types.
hw1 = import_module("assignments.hw1.model.hw1")
hw2 = import_module("assignments.hw2.model.hw2")


class Sample(NamedTuple):
    function: str
    args: Sequence[Any]
    share_right: Callable[[Any], float]
    kwargs: dict[str, Any] = {}


@dataclass(frozen=True)
class Texts:
    english: list[Document]
    chinese: list[Document]
    novel: str
    pages: list[Path]

    def paragraphs(self, count: int) -> list[str]:
        every = [paragraph.text for document in self.english for paragraph in document.paragraphs]
        return Random(0).sample([text for text in every if 100 < len(text) < 600], count)

    @property
    def novel_words(self) -> list[str]:
        return re.findall("[a-z]+", self.novel.lower())


def spelt(items: Sequence[Any]) -> list[str]:
    return [repr(tuple(item) if isinstance(item, list) else item) for item in items]


def items_of(right: Sequence[Any]) -> Callable[[Any], float]:
    """F1 over the items of a sequence, in their order."""

    def share(got: Any) -> float:
        if same(got, right):
            return 1.0
        if not isinstance(got, list | tuple | str) or isinstance(got, str) != isinstance(right, str):
            return 0.0
        return SequenceMatcher(None, spelt(got), spelt(right), autojunk=False).ratio()

    return share


def either(*shares: Callable[[Any], float]) -> Callable[[Any], float]:
    return lambda got: max(share(got) for share in shares)


def exactly(*right: Any) -> Callable[[Any], float]:
    return lambda got: float(any(same(got, answer) for answer in right))


def merges_right(words: list[tuple[list[Any], int]], k: int, name: Callable[[Any, int], Any], got: Any) -> float:
    """The share of the steps at which a most frequent pair was merged, given the merges before it."""
    if not isinstance(got, list | tuple):
        return 0.0
    right = 0
    for step in range(max(k, len(got))):
        counts: Counter[Any] = Counter()
        for symbols, count in words:
            for neighbours in pairwise(symbols):
                counts[neighbours] += count
        if step >= len(got) and not counts:
            return right / step if step else 1.0
        pair = tuple(got[step]) if step < len(got) and isinstance(got[step], list | tuple) else None
        if pair in list(counts) and step < k:
            right += counts[pair] == max(counts.values())
            words = [(hw2.merge(symbols, pair, name(pair, step)), count) for symbols, count in words]
    return right / max(k, len(got))


def tokens(texts: Texts) -> Iterator[Sample]:
    """Web text, without the pieces that the handout leaves open."""
    for document in texts.english:
        chunks = [chunk for sentence in document.sentences for chunk in sentence.text.split()]
        text = " ".join(filter(token_texts.is_decided, chunks[:60]))
        yield Sample("tokenize", [text], items_of(tokenize(text)))


def normalized(texts: Texts) -> Iterator[Sample]:
    """Web text and a novel, with a little Chinese."""
    passages = [*texts.paragraphs(80), *(text for text in texts.novel.split("\n\n")[20:60] if text.strip())]
    passages += [sentence.text for sentence in texts.chinese[0].sentences[:3]]
    for passage in passages:
        given = [token for token in tokenize(passage) if "_" not in token]
        yield Sample("normalize", [given], items_of(normalize(given)))


def vocabularies(texts: Texts) -> Iterator[Sample]:
    """Only plain words count, as in the handout."""

    def share(right: list[str], got: Any) -> float:
        if not isinstance(got, list | tuple):
            return 0.0
        return items_of(list(filter(is_plain, right)))([word for word in got if is_plain(word)])

    def is_plain(word: Any) -> bool:
        return not re.search(r"\w\W\w|_", str(word))

    for path in texts.pages:
        html = re.sub(r"(?is)<title>.*?</title>", "", path.read_text("utf-8", errors="replace"))
        html = re.sub(r">(?=\S)", "> ", html)  # a tag between two words is left open
        html = re.sub(r"(?<=\w)[-'’./:_@](?=\w)", " ", html)  # and so is all that a tokenizer decides
        yield Sample("page_vocabulary", [html], partial(share, page_vocabulary(html)))


def stems(texts: Texts) -> Iterator[Sample]:
    """Every distinct word of a novel. The two versions of step 1c differ on a final y."""
    for word in sorted(set(texts.novel_words)):
        after = porter.stem_steps(word)
        if stem.is_decided(word) and not re.fullmatch(".*[aeiou]y|[^aeiou]*y", after["1b"]):
            yield Sample("stem", [word], exactly(after["2"]))


def lemmas(texts: Texts) -> Iterator[Sample]:
    """Web text, with WordNet's lemmas and irregular forms."""
    known = {lemma for lemma, _ in wordnet().counts}
    for passage in texts.paragraphs(120):
        given = tokenize(passage)
        guesses = {guess for token in given for guess in hw1.candidate_lemmas(token.lower())}
        irregular = {token: wordnet().irregular[token][0][0] for token in given if token in wordnet().irregular}
        args = [given, sorted({*guesses, *irregular.values()} & known), irregular]
        yield Sample("lemmatize", args, items_of(hw1.lemmatize(*args)))


def learned_merges(texts: Texts) -> Iterator[Sample]:
    for passage, k in zip(texts.paragraphs(18), cycle([5, 20, 60])):
        counts = dict(Counter(re.sub(r"[_\\]", "", passage).split()))
        words = [(bpe.spell(word), count) for word, count in counts.items()]
        yield Sample("learn_bpe", [counts, k], partial(merges_right, words, k, lambda pair, step: "".join(pair)))


def encoded_words(texts: Texts) -> Iterator[Sample]:
    """Words of web text, under merges learned from a novel."""
    merges = bpe.learn_bpe(Counter(re.findall(r"[A-Za-z]+[.,?]?", texts.novel)), 150)
    words = re.sub(r"[_\\]", "", " ".join(texts.paragraphs(60))).split()
    for word in Random(0).sample(sorted(set(words)), 200):
        yield Sample("encode_bpe", [word, merges], exactly(bpe.encode_bpe(word, merges)))


def segmented(texts: Texts) -> Iterator[Sample]:
    """Passages of one to eight sentences, with the counts of the words of the treebank's other half."""
    sentences = [sentence for document in texts.chinese for sentence in document.sentences]
    words = [word for sentence in sentences[::2] for word in sentence.tokens or ()]
    counts = Counter(word for word in words if re.fullmatch("[\u4e00-\u9fff]+", word))
    unseen = iter(re.sub("[^\u4e00-\u9fff]", "", sentence.text) for sentence in sentences[1::2])
    for length in [1, 1, 1, 1, 2, 2, 4, 8] * 10:
        text = "".join(next(unseen) for _ in range(length))
        known = {word: count for word, count in counts.items() if word in text}
        known["甲"] = counts.total() - sum(known.values())  # the rest of the dictionary, as one entry
        if chinese.is_decided(text, known):
            verified = partial(lambda text, known, got: float(not chinese.verify(got, text, known)), text, known)
            yield Sample("segment_chinese", [text, known], either(verified, items_of(hw1.segment_chinese(text, known))))


def tokens_by_choice(texts: Texts) -> Iterator[Sample]:
    """Web text under all sixteen settings, without the pieces that the handout leaves open."""
    plain = re.compile(r"(?:[A-Za-z]+(?:-[a-z]+)*(?:n't|'(?:s|m|d|re|ve|ll))?|\d+)[,;:?!]?|[a-z]{4,}\.")
    names = ("lowercase", "split_clitics", "split_hyphens", "keep_punctuation")
    for passage, setting in zip(texts.paragraphs(240), cycle(product([False, True], repeat=4))):
        text = " ".join(word for word in passage.split() if plain.fullmatch(word) and word not in ("can't", "won't"))
        switches = dict(zip(names, setting, strict=True))
        right = tokenize(text, Choices(**switches))
        share = either(items_of(right), items_of([token for token in right if token != "-"]))
        yield Sample("tokenize", [text], share, switches)


def counted(texts: Texts) -> Iterator[Sample]:
    """Stretches of web text, of 30 to 10,000 tokens."""
    running = tokenize(" ".join(sentence.text for document in texts.english for sentence in document.sentences))
    for start, length in enumerate([30, 100, 300, 1_000, 3_000, 10_000] * 2):
        given, step = running[1_000 * start :][:length], length // 14
        points = hw2.heaps_points(given, step) if start % 2 else hw2.zipf_points(given)
        text = " ".join(given) if start % 2 else texts.novel[1_000 * start :][:length]
        yield Sample("count_words", [given], exactly(hw2.count_words(given)))
        yield Sample("text_size", [text], exactly(hw2.text_size(text)))
        yield Sample("zipf_points", [given], exactly(hw2.zipf_points(given)))
        yield Sample("heaps_points", [given, step], exactly(hw2.heaps_points(given, step)))
        yield Sample("fit_power_law", [points], exactly(hw2.fit_power_law(points)))


def byte_coded(texts: Texts) -> Iterator[Sample]:
    """Web text, a novel and Chinese, in equal parts."""
    novel = [text for text in texts.novel.split("\n\n") if 100 < len(text) < 400]
    passages = [*texts.paragraphs(6), *novel[:6], *(sentence.text for sentence in texts.chinese[0].sentences[:6])]
    merges = hw2.learn_byte_bpe("\n".join(passages), 80)
    for text, k in zip(passages, cycle([5, 20, 40])):
        ids = hw2.encode_bytes(text, merges)
        learned = partial(merges_right, [(list(text.encode()), 1)], k, lambda pair, step: 256 + step)
        yield Sample("learn_byte_bpe", [text, k], learned)
        yield Sample("encode_bytes", [text, merges], items_of(ids))
        yield Sample("decode_bytes", [ids, merges], items_of(text))


def sentences(texts: Texts) -> Iterator[Sample]:
    """The treebank's own sentences."""

    def share(gold: list[str], got: Any) -> float:
        if not isinstance(got, list | tuple) or not all(isinstance(sentence, str) for sentence in got):
            return 0.0
        return items_of(gold)([sentence.strip() for sentence in got if sentence.strip()])

    for document in texts.english:
        for paragraph in document.paragraphs:
            if len(paragraph.sentences) > 1:
                gold = [sentence.text for sentence in paragraph.sentences]
                yield Sample("split_sentences", [paragraph.text], partial(share, gold))


YARDSTICKS = {
    "hw1": {
        "tokenize": tokens,
        "normalize": normalized,
        "web": vocabularies,
        "stem": stems,
        "lemmatize": lemmas,
        "bpe-learn": learned_merges,
        "bpe-encode": encoded_words,
        "chinese": segmented,
    },
    "hw2": {"choices": tokens_by_choice, "counts": counted, "byte-bpe": byte_coded, "segmenter": sentences},
}
