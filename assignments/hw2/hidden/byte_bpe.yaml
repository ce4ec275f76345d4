- topic: learning the most frequent pair
  function: learn_byte_bpe
  input: {text: "The thin thing thinks the other thing is thinner", k: 12}
- topic: learning the most frequent pair
  function: learn_byte_bpe
  input: {text: "xyzzzzzzy mmm mmm popopo", k: 7}
- topic: learning the most frequent pair
  function: learn_byte_bpe
  input: {text: "pqrsrs", k: 1}
- topic: learning the most frequent pair  # 101 10 is also the start of 101 100
  function: learn_byte_bpe
  input: {text: "e\n1e\n2e\n3e\n4e\n5ed6ed7ed8", k: 2}

- topic: learning from any bytes
  function: learn_byte_bpe
  input: {text: "你好，你们好。niño niña 🙂🙃", k: 10}
- topic: learning from any bytes
  function: learn_byte_bpe
  input: {text: "\r\n\r\nUP\r\n\tUP  on\r\n", k: 6}

- topic: when learning stops
  function: learn_byte_bpe
  input: {text: "wxyz", k: 3}
- topic: when learning stops
  function: learn_byte_bpe
  input: {text: "hoho!", k: 20}
- topic: when learning stops
  function: learn_byte_bpe
  input: {text: "murmur", k: 0}
- topic: when learning stops
  function: learn_byte_bpe
  input: {text: "", k: 4}
- topic: when learning stops
  function: learn_byte_bpe
  input: {text: "q", k: 2}

- topic: encoding with merges in order
  function: encode_bytes
  input: {text: "stop stops", merges: [[120, 122], [116, 111], [115, 116], [257, 112], [115, 259]]}
- topic: encoding with merges in order
  function: encode_bytes
  input: {text: "tone", merges: [[111, 110], [116, 111], [257, 110]]}
- topic: encoding with merges in order
  function: encode_bytes
  input: {text: "zzzzz ooo!", merges: [[122, 122], [111, 111], [256, 256]]}
- topic: encoding with merges in order
  function: encode_bytes
  input: {text: "red\nblue\n", merges: [[101, 10]]}

- topic: encoding any text
  function: encode_bytes
  input: {text: " Über 東京 🚲\r\n", merges: [[195, 156], [114, 32], [13, 10], [240, 159]]}
- topic: encoding any text
  function: encode_bytes
  input: {text: "no merges", merges: []}
- topic: encoding any text
  function: encode_bytes
  input: {text: "", merges: [[104, 105]]}

- topic: decoding without loss
  function: decode_bytes
  input: {ids: [32, 258, 95, 259, 13, 10], merges: [[104, 111], [256, 256], [257, 33], [72, 258]]}
- topic: decoding without loss
  function: decode_bytes
  input: {ids: [256, 177, 257, 154, 178, 0, 127], merges: [[230, 157], [240, 159]]}
- topic: decoding without loss
  function: decode_bytes
  input: {ids: [], merges: [[111, 107]]}

- topic: decoding broken bytes
  function: decode_bytes
  input: {ids: [111, 256, 107, 195, 188], merges: [[230, 157]]}
- topic: decoding broken bytes
  function: decode_bytes
  input: {ids: [255, 104, 128, 105], merges: []}
