// Sorts, searches and narrows the table of submissions.
const table = document.getElementById("roster");
const body = table.tBodies[0];
const search = document.getElementById("search");
const everyone = document.getElementById("everyone");
const rows = [...body.rows]; // in their first order, to which data-rows refers
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const texts = rows.map((row) => fold(`${row.cells[0].textContent} ${row.cells[1].textContent}`));
const collator = new Intl.Collator(undefined, { numeric: true });
let chosen = null;

function filter() {
  const words = fold(search.value).split(/\s+/);
  let shown = 0;
  rows.forEach((row, index) => {
    row.hidden = (chosen && !chosen.rows.has(index)) || !words.every((word) => texts[index].includes(word));
    shown += !row.hidden;
  });
  document.getElementById("shown").textContent = `Showing ${shown} of ${rows.length}${chosen ? `: ${chosen.label}` : ""}.`;
  everyone.hidden = !chosen;
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const compare = "numbers" in heading.dataset ? (a, b) => a - b : collator.compare;
  const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent, row]);
  // An empty cell is not a zero: it goes last either way.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || direction * compare(a, b));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

function choose(button) {
  chosen = button && { rows: new Set(button.dataset.rows.split(" ").map(Number)), label: button.dataset.label };
  search.value = "";
  filter();
  document.getElementById("submissions").scrollIntoView();
}

search.addEventListener("input", filter);
everyone.addEventListener("click", () => choose(null));
document.addEventListener("click", ({ target }) => {
  if (target.closest("#roster thead th")) sortBy(target.closest("th"));
  if (target.closest("[data-rows]")) choose(target.closest("[data-rows]"));
});
filter();
