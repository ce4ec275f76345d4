"""Sample: hands the work to NLTK."""

from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer


def tokenize(text, *, lowercase, split_clitics, split_hyphens, keep_punctuation):
    return TreebankWordTokenizer().tokenize(text.lower() if lowercase else text)


def split_sentences(text):
    return PunktSentenceTokenizer().tokenize(text)
