title: Word frequencies
file: freq.py
public_share: 0.2
parts:
  freq: {title: A filter, points: 10, script: freq.py}
