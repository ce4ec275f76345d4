# Plain words with white space around them, so that a slip in `tokenize` is not charged again.
- {topic: tables and empty pages, input: "<table><tr><td>right</td> <td>left</td></tr></table> <br> below a line"}
- {topic: tables and empty pages, input: "<p></p>"}

- {topic: tags in capitals, input: "<P>loud page</P> <SCRIPT>shout()</SCRIPT> <STYLE>html {}</STYLE>"}

- {topic: entities that look like markup, input: "<p>when six &lt; seven and nine &gt; eight</p>"}
- {topic: entities that look like markup, input: "<p>type &lt;!-- your note --&gt; here</p>"}
