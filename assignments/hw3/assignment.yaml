title: "Homework 3: N-gram language models"
file: hw3.py
public_share: 0.2
libraries: [numpy]
limits: {call_seconds: 4}  # room to train a model for the contest

fixtures:
  text: laws  # any folder of fixtures/ with running English text in public/ and hidden/

parts:
  counts: {title: Counting n-grams, points: 15, functions: [build_vocabulary, count_ngrams]}
  probabilities: {title: Three estimates, points: 35, functions: [NgramModel]}
  perplexity: {title: Perplexity, points: 15, functions: [NgramModel]}
  sampling: {title: Sampling, points: 15, functions: [NgramModel]}
  contest: {title: Guess the next letter, points: 20, functions: [Predictor]}
