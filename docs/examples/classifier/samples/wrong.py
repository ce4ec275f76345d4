from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline


def mean_length(df):
    return df["text"].str.len().groupby(df["label"]).mean()


def train(df):
    return make_pipeline(CountVectorizer(), MultinomialNB()).fit(df["text"], df["label"])
