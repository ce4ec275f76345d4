# Every case holds a break, so that returning the text whole passes none.
- topic: two plain sentences
  input: Computational Linguistics is fun! Tokenization is easy.
  expected: [Computational Linguistics is fun!, Tokenization is easy.]
- topic: titles and firms
  input: Dr. Wong joined Acme Inc. last year. She likes it.
  expected: [Dr. Wong joined Acme Inc. last year., She likes it.]
- topic: numbers
  input: Prices rose .02% and wages rose 4.3 points. Nobody noticed.
  expected: [Prices rose .02% and wages rose 4.3 points., Nobody noticed.]
- topic: a number ends a sentence
  input: It opened in 1990. We went in May.
  expected: [It opened in 1990., We went in May.]
- topic: initials
  input: We read J. K. Rowling aloud. The children slept.
  expected: [We read J. K. Rowling aloud., The children slept.]
- topic: quotations
  input: '"Why?" she asked. "It was there." Nobody argued.'
  expected: ['"Why?" she asked.', '"It was there."', Nobody argued.]
- topic: line breaks, runs of marks and an unfinished end
  input: "Mrs. Ito folded her arms.\nWas that  all?! Nobody knew"
  expected: [Mrs. Ito folded her arms., "Was that  all?!", Nobody knew]
