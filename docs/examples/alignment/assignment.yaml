title: Minimum edit distance
file: alignment.py
public_share: 0.2
parts:
  align: {title: An alignment, points: 10, functions: [align]}
