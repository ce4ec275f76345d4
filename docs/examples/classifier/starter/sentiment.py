def mean_length(reviews):
    raise NotImplementedError


def train(reviews):
    raise NotImplementedError
