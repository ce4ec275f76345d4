"""A plain library for tokenization, sentence segmentation, BPE and their neighbours."""
