title: Text processing
seed: "public-seed-of-the-bundled-course"  # `grader init` gives your copy a secret one
commands:
  corpus: corpus_tools.cli:app
