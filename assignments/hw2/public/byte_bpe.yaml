# A learner's `expected` is only the answer shown: its merges are replayed, so any tie-break passes.
- topic: a merge of a merge
  function: learn_byte_bpe
  input: {text: ABDCABECAB, k: 2}
  expected: [[65, 66], [67, 256]]
- topic: running out of pairs
  function: learn_byte_bpe
  input: {text: é, k: 5}
  expected: [[195, 169]]
- topic: a space is a byte
  function: learn_byte_bpe
  input: {text: "so a, a, a", k: 3}
- topic: encoding an accent
  function: encode_bytes
  input: {text: café, merges: [[195, 169], [102, 256]]}
  expected: [99, 97, 257]
- topic: a character never seen before
  function: encode_bytes
  input: {text: 中, merges: [[195, 169], [102, 256]]}
  expected: [228, 184, 173]
- topic: merges in order, from left to right
  function: encode_bytes
  input: {text: aaa abc, merges: [[98, 99], [97, 97], [97, 98]]}
  expected: [257, 97, 32, 97, 256]
- topic: decoding merged ids
  function: decode_bytes
  input: {ids: [99, 97, 257], merges: [[195, 169], [102, 256]]}
  expected: café
- topic: one character over several ids
  function: decode_bytes
  input: {ids: [256, 173], merges: [[228, 184]]}
  expected: 中
- topic: half a character
  function: decode_bytes
  input: {ids: [99, 195], merges: []}
  expected: "c\uFFFD"
- topic: every occurrence, and merges that are not used
  function: encode_bytes
  input: {text: abab, merges: [[120, 121], [97, 98]]}
  expected: [257, 257]
- topic: learning up to the last byte
  function: learn_byte_bpe
  input: {text: xababc, k: 3}
- topic: the most frequent pair, wherever it stands
  function: learn_byte_bpe
  input: {text: zamnmnb, k: 1}
  expected: [[109, 110]]
