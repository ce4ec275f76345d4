# Only what the handout's six rules decide.
- topic: white space
  input: This paragraph has only one sentence.
- topic: white space
  input: "The kettle boiled.\nHelen poured the tea.\nNobody drank it."
- topic: white space
  input: "Snow fell all night.  The road was closed.   Schools stayed shut."
- topic: white space
  input: "The sign had  two gaps. We fixed   both."
