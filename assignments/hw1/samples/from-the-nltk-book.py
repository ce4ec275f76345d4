import nltk

pattern = r'''(?x)
    ([A-Z]\.)+
  | \w+(-\w+)*
  | \$?\d+(\.\d+)?%?
  | \.\.\.
  | [][.,;"'?():-_`]
'''


def tokenize(text):
    return nltk.regexp_tokenize(text, pattern)


def normalize(tokens):
    return [w.lower() for w in tokens if w.isalpha()]


def page_vocabulary(html):
    raw = nltk.clean_html(html)
    return sorted(set(normalize(tokenize(raw))))


def stem(word):
    return nltk.PorterStemmer().stem(word)
