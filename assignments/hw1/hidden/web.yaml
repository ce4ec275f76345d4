# Plain words with white space around them, so that a slip in `tokenize` is not charged again.
- {topic: tags, input: "<div><h2>quiet streets</h2> <ul><li>old mill</li> <li><em>new</em> bridge</li></ul></div>"}
- {topic: tags, input: "<table><tr><td>left</td> <td>right</td></tr></table> <br> below"}
- {topic: tags, input: "<p></p>"}

- {topic: attributes, input: '<p><a href="/maps/north" title="secret door">open</a> <img alt="grey heron"> gate</p>'}
- {topic: attributes, input: "<p\n  class=\"wide banner\"\n  lang=\"en\">welcome aboard</p>"}

- {topic: scripts, input: '<script>var first = 1;</script> <p>between them</p> <script type="module">last()</script>'}
- {topic: scripts, input: "<p>shown</p>\n<script>\nif (low < high && high > mid) {\n  hide();\n}\n</script>"}
- {topic: styles, input: "<style>\nbody { margin: auto }\n</style>\n<p>plain look</p>\n<style>nav > li {}</style>"}
- {topic: tags in capitals, input: "<P>loud page</P> <SCRIPT>shout()</SCRIPT> <STYLE>html {}</STYLE>"}

- {topic: comments, input: "<!-- draft --> <p>final copy</p> <!-- remove <b>this</b> later -->"}
- {topic: comments, input: "<p>kept</p> <!--\nold offer\n<p>half price</p>\n-->"}

- {topic: entities, input: "<p>salt &amp; pepper&nbsp;mill &quot; fine &quot;</p>"}
- {topic: entities, input: "<p>&#109;elon and l&#x69;me &excl;</p>"}
- {topic: entities that look like markup, input: "<p>when six &lt; seven and nine &gt; eight</p>"}
- {topic: entities that look like markup, input: "<p>type &lt;!-- your note --&gt; here</p>"}

- {topic: normalized types, input: "<p>Zebra meets ZEBRA - zebra meets Ant !</p>"}
- {topic: normalized types, input: "<p>room 12 or room 101 or room 12</p>"}
- {topic: sorted order, input: "<p>yak wolf otter mink lynx ibex deer bear</p>"}
