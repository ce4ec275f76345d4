title: Sentiment
file: sentiment.py
public_share: 0.2
libraries: [pandas, scikit-learn]
parts:
  frames: {title: Data frames, points: 4, functions: [mean_length]}
  classify: {title: A classifier, points: 6, functions: [train]}
