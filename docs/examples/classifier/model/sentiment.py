import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline


def mean_length(reviews: pd.DataFrame) -> pd.Series:
    return reviews.text.str.split().str.len().groupby(reviews.label).mean()


def train(reviews):
    return make_pipeline(CountVectorizer(ngram_range=(1, 2)), LogisticRegression()).fit(reviews.text, reviews.label)
