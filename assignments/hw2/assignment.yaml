title: "Homework 2: Choices, counts, bytes and sentences"
file: hw2.py
public_share: 0.2
libraries: [nltk, regex, numpy, beautifulsoup4]

fixtures:
  gold: sentences  # any folder of fixtures/ with .txt or .conllu(.gz) files in hidden/; see keys/thresholds.py
  text: laws       # running text, for the laws of Zipf and Heaps

parts:
  choices:
    title: A tokenizer with switches
    points: 20
    functions: [tokenize]
    forbid:
      - nltk.tokenize.word_tokenize
      - nltk.tokenize.NLTKWordTokenizer.tokenize
      - nltk.tokenize.TreebankWordTokenizer.tokenize
      - nltk.tokenize.ToktokTokenizer.tokenize
      - nltk.tokenize.TweetTokenizer.tokenize

  counts:
    title: Counting, and two laws
    points: 15
    functions: [count_words, text_size, zipf_points, heaps_points, fit_power_law]

  byte-bpe:
    title: BPE over bytes
    points: 20
    functions: [learn_byte_bpe, encode_bytes, decode_bytes]

  segmenter:
    title: A sentence segmenter
    points: 25
    functions: [split_sentences]
    forbid:
      - nltk.tokenize.sent_tokenize
      - nltk.tokenize.PunktSentenceTokenizer.tokenize
      - nltk.tokenize.PunktSentenceTokenizer.span_tokenize

  writeup:
    title: What you found
    points: 20
    file: writeup.md
    rubric:
      - name: tasks
        points: 5
        description: >-
          Question 1. Sets all four switches for each of the three tasks, gives reasons that come from the task, and
          shows for each task an example that another setting would harm.
      - name: types
        points: 4
        description: >-
          Question 2. Reports tokens and types for the five settings, and explains the direction of each change with
          words from the text.
      - name: laws
        points: 3
        description: >-
          Question 3. Reports both exponents for the two settings, explains the change, and says where the points
          leave the line.
      - name: genres
        points: 4
        description: >-
          Question 4. Gives F1 by genre, traces a real missed break and a real extra break to the rules that made
          them, and weighs a repair against what it would break.
      - name: varieties
        points: 4
        description: >-
          Question 5. Runs attested forms through both tools, names the assumption in the code that fails and who bears
          the cost, and treats the variety as rule-governed language, not as noise.
