// Sorts, searches and narrows the table with the id "roster". All three live in the address, so Back and reload keep them.
const table = document.getElementById("roster");
const body = table.tBodies[0];
const headings = [...table.tHead.querySelectorAll("th")];
const search = document.getElementById("search");
const everyone = document.getElementById("everyone");
const rows = [...body.rows]; // in their first order, to which data-rows refers
const narrowers = [...document.querySelectorAll("[data-rows]")];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const texts = rows.map((row) => fold(`${row.cells[0].textContent} ${row.cells[1].textContent}`));
const collator = new Intl.Collator(undefined, { numeric: true });
const view = new URLSearchParams(location.search);

function filter() {
  const narrower = narrowers.find((button) => button.dataset.label === view.get("show"));
  const chosen = narrower && new Set(narrower.dataset.rows.split(" ").filter(Boolean).map(Number));
  const words = fold(view.get("q") ?? "").split(/\s+/);
  let shown = 0;
  rows.forEach((row, index) => {
    row.hidden = (chosen && !chosen.has(index)) || !words.every((word) => texts[index].includes(word));
    shown += !row.hidden;
  });
  const ending = chosen ? `: ${view.get("show").replace(/\.$/, "")}.` : ".";
  document.getElementById("shown").textContent = `Showing ${shown} of ${rows.length}${ending}`;
  everyone.hidden = !chosen;
}

function sort() {
  const heading = headings.find((each) => each.textContent === view.get("sort"));
  if (!heading) return;
  const direction = view.get("order") === "descending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const compare = "numbers" in heading.dataset ? (a, b) => a - b : collator.compare;
  const value = (cell) => cell.dataset.value ?? cell.textContent;
  const keyed = rows.map((row) => [value(row.cells[heading.cellIndex]), row]);
  // An empty cell is not a zero: it goes last either way.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || direction * compare(a, b));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

function remember(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  const address = new URL(location);
  address.search = view;
  history.replaceState(null, "", address);
}

function sortBy(heading) {
  const again = heading.getAttribute("aria-sort") === "ascending";
  remember({ sort: heading.textContent, order: again ? "descending" : "" });
  sort();
}

function narrowTo(label) {
  search.value = "";
  remember({ show: label, q: "" });
  filter();
  document.getElementById("submissions").scrollIntoView();
}

search.addEventListener("input", () => {
  remember({ q: search.value });
  filter();
});
everyone.addEventListener("click", () => narrowTo(""));
document.addEventListener("click", ({ target }) => {
  if (target.closest("#roster thead th")) sortBy(target.closest("th"));
  if (target.closest("[data-rows]")) narrowTo(target.closest("[data-rows]").dataset.label);
});
search.value = view.get("q") ?? "";
sort();
filter();
