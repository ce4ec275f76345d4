from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC


def mean_length(df):
    df["words"] = [len(text.split()) for text in df["text"]]
    return df.groupby("label")["words"].mean()


def train(df):
    model = Pipeline([("words", TfidfVectorizer(ngram_range=(1, 3))), ("svm", LinearSVC())])
    model.fit(df["text"], df["label"])
    return model
