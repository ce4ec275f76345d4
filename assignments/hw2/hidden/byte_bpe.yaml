- topic: learning whole ids only  # 101 10 is also the start of 101 100
  function: learn_byte_bpe
  input: {text: "e\n1e\n2e\n3e\n4e\n5ed6ed7ed8", k: 2}
- topic: encoding whole ids only
  function: encode_bytes
  input: {text: "red\nblue\n", merges: [[101, 10]]}

- topic: no merges, or nothing to merge
  function: encode_bytes
  input: {text: "no merges", merges: []}
- topic: no merges, or nothing to merge
  function: encode_bytes
  input: {text: "", merges: [[104, 105]]}
- topic: no merges, or nothing to merge
  function: encode_bytes
  input: {text: "hi", merges: [[104, 105]]}
- topic: decoding nothing
  function: decode_bytes
  input: {ids: [], merges: [[111, 107]]}
