// The code page: a click on a line's number opens the comment form under it. In the editor, Tab indents.
const form = document.getElementById("line-comment");

function commentOn(line) {
  document.querySelector(".line.chosen")?.classList.remove("chosen");
  line.classList.add("chosen");
  line.after(form);
  form.hidden = false;
  form.elements.file.value = line.closest("[data-file]").dataset.file;
  form.elements.line.value = line.dataset.line;
  form.elements.comment.focus();
}

function moveBy(step) {
  const lines = [...document.querySelectorAll(".line[data-line]")];
  const chosen = document.querySelector(".line.chosen");
  const next = chosen ? lines[lines.indexOf(chosen) + step] : (document.querySelector(".line:is(:target, .failing)") ?? lines[0]);
  if (!next) return;
  chosen?.classList.remove("chosen");
  next.classList.add("chosen");
  next.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches(".line a.number")) {
    event.preventDefault();
    commentOn(target.parentElement);
  }
  if (target.closest("[data-cancel]")) form.hidden = true;
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches(".source-editor") && key === "Tab" && !event.shiftKey) {
    event.preventDefault();
    document.execCommand("insertText", false, "    "); // unlike setting the value, this can be undone
  }
  if (key === "Escape" && form) form.hidden = true;
  if (!form || target.matches("input, textarea, select")) return;
  if (key === "j" || key === "k") moveBy(key === "j" ? 1 : -1);
  if (key === "c") {
    event.preventDefault();
    if (!document.querySelector(".line.chosen")) moveBy(0);
    commentOn(document.querySelector(".line.chosen"));
  }
});

// Only what was run can be accepted, so the offer goes once the copy is edited again.
document.getElementById("copy")?.addEventListener("input", () => document.getElementById("accept")?.remove());
