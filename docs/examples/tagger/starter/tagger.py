def forward(start, transitions, emissions, words):
    raise NotImplementedError


def viterbi(start, transitions, emissions, words):
    raise NotImplementedError
