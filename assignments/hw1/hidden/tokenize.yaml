- {topic: words and sentence punctuation, input: "I saw a heron, a crane and two swans."}
- {topic: words and sentence punctuation, input: "Who rang? Nobody knows; try again!"}
- {topic: words and sentence punctuation, input: "Bring these: THREE eggs and some flour. Then whisk."}

- {topic: white space, input: "  slow   tides\tturn\n\nboats around \r\n"}
- {topic: white space, input: "\n \t "}
- {topic: white space, input: ""}

- {topic: brackets and quotation marks, input: 'She wrote "never" (twice), then shouted "stop!"'}
- {topic: brackets and quotation marks, input: "The sign said “closed” (again)"}

- {topic: symbols, input: "salt + water = brine * time / heat"}
- {topic: symbols, input: "north - south | east ~ west & home"}
- {topic: symbols, input: "¿Dónde? «ici» § ocho © Acme × dos → tres"}

- {topic: ellipses, input: "Well... perhaps not ... who knows..."}
- {topic: ellipses, input: "It rose to 61... then fell"}

- {topic: letters beyond a to z, input: "Señor Müller adore la crème fraîche"}
- {topic: letters beyond a to z, input: "Αθήνα και Київ or Łódź"}
- {topic: letters beyond a to z, input: "Édith lives à Besançon"}

- {topic: hyphenated words, input: "a well-known X-ray of my mother-in-law"}
- {topic: hyphenated words, input: "one never-to-be-forgotten merry-go-round"}

- {topic: abbreviations, input: "The U.N. met the Y.M.C.A. in L.A. today"}
- {topic: abbreviations, input: "Her Ph.D took her to the E.U."}
- {topic: abbreviations, input: "B.B.C., however, left"}
- {topic: names with an ampersand, input: "P&G holds a Q&A at the V&A"}
- {topic: names with an ampersand, input: "Both PG&E and BB&T, they say"}

- {topic: decimal numbers, input: "Add 0.25 to 118.625 and round to 119"}
- {topic: decimal numbers, input: "It weighs 6.4. Mine weighs 12, yours 14."}
- {topic: prices and percentages, input: "From $8 to $1099.99 in weeks"}
- {topic: prices and percentages, input: "Only 4% or 100% or 37.25% agreed"}
- {topic: prices and percentages, input: "Pay $3.75, save 15%."}

- {topic: dates, input: "Born 12/31/99 and married 7/4/2021 in town"}
- {topic: dates, input: "Due 03/15/2030."}

- {topic: clitics, input: "She's late and I'm early but they've gone"}
- {topic: clitics, input: "You'll see what he'd do if they're Maria's"}
- {topic: clitics, input: "It's theirs, that's all"}
- {topic: negation, input: "I don't and he doesn't but you shouldn't"}
- {topic: negation, input: "Aren't they the ones who haven't?"}
- {topic: curly apostrophes, input: "We’ve heard she’s away and you’re not"}
- {topic: curly apostrophes, input: "They weren’t told"}

- {topic: hashtags and mentions, input: "#MondayMood from @harbourcat and @k9unit at #acl2031"}
- {topic: hashtags and mentions, input: "Thanks @Noor, loved #tea!"}

- {topic: emoticons, input: "passed :-) then failed :( then cried :-("}
- {topic: emoticons, input: ";) trust me ;-) really :)"}

- {topic: URLs, input: "Read http://www.news-site.co.uk/world/2031/story.html tonight"}
- {topic: URLs, input: "https://maps.test.net/find?q=tea and https://tea.io"}
- {topic: e-mail addresses, input: "Write to ana@mail.com or t.okafor2@ling.uni-bonn.de today"}
- {topic: e-mail addresses, input: "Ask help-desk@campus.edu, please"}

- {topic: a word with spaces in it, input: "They play rock 'n' roll on a rock"}
- {topic: a word with spaces in it, input: "Some rock 'n' roll, then a bread roll"}
- topic: "names with an ampersand"
  input: "Shares of KL&WZ and M&MT rose"
  expected: ["Shares", "of", "KL&WZ", "and", "M&MT", "rose"]
