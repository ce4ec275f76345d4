title: A hidden Markov tagger
file: tagger.py
public_share: 0.2
libraries: [numpy]
parts:
  hmm: {title: Forward and Viterbi, points: 10, functions: [forward, viterbi]}
