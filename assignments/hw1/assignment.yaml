title: "Homework 1: From text to tokens"
file: hw1.py
public_share: 0.2
libraries: [nltk, regex, numpy, beautifulsoup4]
fixtures:
  web: web
  chinese: chinese

# House rules. The handout, starter, model answer, keys and cases all follow them.
options:
  end_marker: "_"  # what BPE puts after a word: "_", "</w>" or none
  clitics: [n't, "'s", "'m", "'d", "'re", "'ve", "'ll"]  # those that the tokenizer splits off: any of these
  keep_hyphens: true  # false cuts poster-print into three tokens
  porter_steps: 2  # the last step of Porter's algorithm, from 1 to 5

# Give a part `mode: off` or `mode: extra-credit`, and the handout, starter, suites and total follow.
parts:
  tokenize:
    title: A regular-expression tokenizer
    points: 20
    functions: [tokenize]
    forbid:  # nltk.regexp_tokenize is allowed: the pattern is still the student's
      - nltk.tokenize.word_tokenize
      - nltk.tokenize.NLTKWordTokenizer.tokenize
      - nltk.tokenize.TreebankWordTokenizer.tokenize
      - nltk.tokenize.TweetTokenizer.tokenize
      - nltk.tokenize.ToktokTokenizer.tokenize
  normalize:
    title: Normalization
    points: 5
    functions: [normalize]
  web:
    title: The vocabulary of a web page
    points: 10
    functions: [page_vocabulary]
  stem:
    title: Porter's stemmer
    points: 15
    functions: [stem]
    forbid:
      - nltk.stem.PorterStemmer.stem
      - nltk.stem.PorterStemmer._step1a
      - nltk.stem.PorterStemmer._step1b
      - nltk.stem.PorterStemmer._step1c
      - nltk.stem.PorterStemmer._step2
      - nltk.stem.snowball.EnglishStemmer.stem
      - nltk.stem.LancasterStemmer.stem
  lemmatize:
    title: A lemmatizer
    points: 10
    functions: [lemmatize]
    forbid:
      - nltk.stem.WordNetLemmatizer.lemmatize
  bpe-learn:
    title: Learning byte-pair encoding
    points: 20
    functions: [learn_bpe]
  bpe-encode:
    title: Encoding with learned merges
    points: 10
    functions: [encode_bpe]
  chinese:
    title: Chinese word segmentation
    points: 10
    functions: [segment_chinese]
