# Only what the handout's six rules decide. A naive split passes the first topic and no other.
- topic: final marks, numbers and white space
  input: Have you seen the harbour? The boats are back! Everyone is there.
- topic: final marks, numbers and white space
  input: You sold the house?! Nobody told me!! That hurts.
- topic: final marks, numbers and white space
  input: The shop was closed. We walked home
- topic: final marks, numbers and white space
  input: This paragraph has only one sentence.
- topic: final marks, numbers and white space
  input: "The kettle boiled.\nHelen poured the tea.\nNobody drank it."
- topic: final marks, numbers and white space
  input: "Snow fell all night.  The road was closed.   Schools stayed shut."
- topic: final marks, numbers and white space
  input: "The sign had  two gaps. We fixed   both."
- topic: final marks, numbers and white space
  input: Anna ran 12.75 miles today. Her pace fell by .08% overall.
- topic: final marks, numbers and white space
  input: The bridge opened in 1932. The toll is now $2.50. Drivers complain.

- topic: titles, and words that end like them
  input: Mr. Adler met Mrs. Boyd at noon. Ms. Cruz came later.
- topic: titles, and words that end like them
  input: We wrote to Prof. Demir twice. Then Dr. Evans replied.
- topic: titles, and words that end like them
  input: We have two problems. The pipes are made of zinc. The key is lost. Nobody cares.
- topic: titles, and words that end like them
  input: He tuned the piano. We booked the rooms. They were clean.

- topic: initials and firms
  input: The poem is by T. S. Eliot himself. We found it with Mary B. Jones yesterday.
- topic: initials and firms
  input: Globex Inc. makes lamps. They sell well.

- topic: quotations
  input: The porter said, "The door is open." We went inside.
- topic: quotations
  input: The hall was dark. "Is anyone home?" Nothing stirred.
- topic: quotations
  input: '"Look out!" cried the cook. The pan was burning.'
- topic: quotations
  input: '"Are you hurt?" he whispered. She shook her head.'
- topic: "quotations"
  input: "\"The ferry has gone.\"  We sat down to wait."
  expected: ["\"The ferry has gone.\"", "We sat down to wait."]
