"""Whether a part's points put answers in the order of how well they do on real text."""
