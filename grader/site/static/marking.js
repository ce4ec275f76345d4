// The marking page. Each change is sent at once and in order, and the marker stays on a paper until it is saved.
import { showError } from "./site.js";

const TYPING_PAUSE = 900;
const RETRY_PAUSE = 1500;
const PATIENCE = 15000;
const TIME_TO_NOTICE = 1500; // after a refusal, so that a quick hand does not carry the marker past it
const RENEW_CLAIM = 20000;
const UNDO_KEY = `undo ${location.pathname.split("/mark/")[0]}`;

const $ = (selector) => document.querySelector(selector);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const undoable = JSON.parse(sessionStorage.getItem(UNDO_KEY) ?? "[]"); // [change, the page it was made on]
let queue = Promise.resolve();
let edits = 0; // how many changes the marker has made, and how many of those the site has answered for
let savedEdits = 0;
let interruptions = 0; // a move to another paper is called off if one happens while it waits
let offline = false;
let refusedAt = -Infinity;
let typingTimer;
let shownAddress = location.href;

function inTurn(step) {
  queue = queue.then(step).catch((error) => say("failed", `Something went wrong. Reload the page. (${error})`));
}

function say(state, text) {
  Object.assign($("#status"), { textContent: text }).dataset.state = state;
  $("#undo").disabled = !undoable.length;
}

function interrupt(text) {
  interruptions += 1;
  $("main").removeAttribute("aria-busy");
  say("failed", text);
}

// Sending any of these requests twice does no harm, so they are repeated until the site answers.
async function post(address, body) {
  for (;;) {
    try {
      const options = { method: "POST", headers: { "X-Scripted": "1" }, signal: AbortSignal.timeout(PATIENCE) };
      const response = await fetch(address, { ...options, body });
      const text = await response.text();
      if (response.status < 500) {
        offline = false;
        return { status: response.status, text, headers: response.headers };
      }
    } catch {}
    offline = true;
    interrupt("Not saved yet: the site does not answer. Trying again…");
    await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
  }
}

function noteChange(answer) {
  const change = answer.headers.get("X-Change");
  if (change && change !== undoable.at(-1)?.[0]) undoable.push([change, shownAddress]);
  sessionStorage.setItem(UNDO_KEY, JSON.stringify(undoable.slice(-200)));
}

function edited({ now }) {
  edits += 1;
  if (!offline) say("saving", "Saving…");
  $("#full-marks").setAttribute("aria-pressed", isFullMarks());
  clearTimeout(typingTimer);
  typingTimer = setTimeout(inTurn, now ? 0 : TYPING_PAUSE, save);
}

const isFullMarks = () => $("#points").value === $("#full-marks").value && !$("[name=item]:checked");
const hasUnsavedComment = () => $("#comment").value !== $("#saved-comment").value;

async function save() {
  while (savedEdits < edits) {
    const sent = edits;
    const form = new FormData($("#mark"));
    const answer = await post($("#mark").action, form);
    if (answer.status === 409) return showNewerMark(answer);
    if (answer.status !== 200) return interrupt(`Not saved. ${answer.text}`);
    savedEdits = sent;
    $("#saved-comment").value = form.get("comment");
    noteChange(answer);
    // Only what the site works out is replaced: the marker may be typing in the rest.
    for (const fresh of parse(answer.text).querySelectorAll("[data-live]")) $(`#${fresh.id}`).replaceWith(fresh);
    if (savedEdits === edits) say("saved", "✓ Saved");
  }
}

function showNewerMark(answer) {
  const typed = hasUnsavedComment() ? $("#comment").value : null;
  savedEdits = edits;
  refusedAt = performance.now();
  $("#panel").replaceWith(parse(answer.text).getElementById("panel"));
  if (typed !== null) $("#comment").value = typed;
  $(".work").focus({ preventScroll: true });
  interrupt("Not saved. This is the newer mark; change it if you disagree.");
}

// Runs `step` once all is saved, unless the marker has something to look at first.
function afterSaving(step) {
  if (offline) return;
  if (hasUnsavedComment()) edits += 1; // one that was refused along with a stale mark
  const before = interruptions;
  $("main").setAttribute("aria-busy", "true");
  inTurn(async () => {
    try {
      await save();
      if (interruptions === before) await step();
    } finally {
      $("main").removeAttribute("aria-busy");
    }
  });
}

async function show(address, { remember = true } = {}) {
  let response, page;
  $("#panel").inert = true; // what was typed into it now would be lost
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(4 * PATIENCE) });
    page = parse(await response.text());
  } catch {
    $("#panel").inert = false;
    return interrupt("All is saved, but the site does not answer. Try again.");
  }
  if (!page.getElementById("panel")) return location.assign(response.url);
  if (remember && response.url !== location.href) history.pushState(null, "", response.url);
  shownAddress = response.url;
  document.title = page.title;
  $("main").replaceWith(page.querySelector("main"));
  settle();
}

async function sendRubricForm(form, submitter) {
  const answer = await post(form.action, new FormData(form, submitter));
  if (answer.status !== 200) {
    say("idle", "");
    return showError(form, answer.text);
  }
  noteChange(answer);
  const fresh = parse(answer.text);
  $("#panel").replaceWith(fresh.getElementById("panel"));
  $(".work").focus({ preventScroll: true });
  say("saved", "✓ Saved");
  const added = $(`[name=item][value="${answer.headers.get("X-Item")}"]:not(:checked)`);
  if (!added) return;
  added.checked = true;
  added.dispatchEvent(new Event("input", { bubbles: true }));
}

async function undo() {
  const [change, address] = undoable.at(-1) ?? [];
  if (!change) return;
  const body = new FormData();
  body.set("csrf_token", $("[name=csrf_token]").value);
  body.set("change", change);
  const answer = await post($("#undo").dataset.action, body);
  undoable.pop();
  noteChange(answer);
  await show(address);
  if (answer.status === 204) say("saved", "✓ Undone");
  else say("failed", answer.text);
}

// Brings the answer to this question into view, if the document has a heading that looks like it.
function scrollToAnswer() {
  const number = $("#panel").dataset.number;
  const numbered = new RegExp(`^\\s*((question|q|part|problem)\\s*${number}\\b|${number}\\s*[.):](?!\\d))`, "i");
  const candidates = [":is(h1, h2, h3, h4, h5, h6)", ":is(p, text)"].flatMap((tags) => [
    ...document.querySelectorAll(`.document ${tags}`),
  ]);
  const heading = number && candidates.find((each) => numbered.test(each.textContent));
  if (!heading) return;
  heading.classList.add("asked");
  const scroll = () => {
    const offset = heading.getBoundingClientRect().top - $(".work").getBoundingClientRect().top;
    if (offset < 0 || offset > $(".work").clientHeight / 3) $(".work").scrollTop += offset - 40;
  };
  scroll();
  for (const picture of document.querySelectorAll(".document img:not([height])")) picture.onload = scroll;
}

function settle() {
  $(".work").focus({ preventScroll: true });
  say("idle", "");
  scrollToAnswer();
  for (const link of document.querySelectorAll("[data-next-picture]")) new Image().src = link.dataset.nextPicture;
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== $("#mark")) return;
  // "Full marks" gives way to an item, so that taking the item off again leaves the paper unmarked.
  if (target.name === "item" && target.checked && $("#points").value === $("#full-marks").value) $("#points").value = "";
  edited({ now: target.name === "item" });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "points" || event.isComposing) return;
  event.preventDefault();
  $(".work").focus({ preventScroll: true });
});

document.addEventListener("focusout", ({ target }) => {
  if (target.form === $("#mark") && savedEdits < edits) inTurn(save);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("main[aria-busy]")) return event.preventDefault();
  if (target.closest("#full-marks")) {
    $("#points").value = isFullMarks() ? "" : $("#full-marks").value;
    for (const box of document.querySelectorAll("[name=item]")) box.checked = false;
    edited({ now: true });
  }
  if (target.closest("#keep-mark")) edited({ now: true });
  if (target.closest("#undo")) afterSaving(undo);
  const link = target.closest("a[data-in-place]");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    if (performance.now() - refusedAt > TIME_TO_NOTICE) afterSaving(() => show(link.href));
  }
});

document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!form.closest("main") || form.method !== "post") return;
    event.preventDefault();
    if (form.id === "mark") return $(".work").focus({ preventScroll: true });
    if (form.id === "names") return afterSaving(() => post(form.action, new FormData(form)).then(() => show(shownAddress)));
    afterSaving(() => sendRubricForm(form, submitter));
  },
  { capture: true },
);

addEventListener("popstate", () => {
  const wanted = location.href;
  history.replaceState(null, "", shownAddress); // until the other paper is really there
  afterSaving(async () => {
    await show(wanted, { remember: false });
    history.replaceState(null, "", shownAddress);
  });
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedComment()) edits += 1;
  if (savedEdits === edits && !offline) return;
  inTurn(save);
  event.preventDefault();
});

setInterval(() => {
  const headers = { "X-CSRFToken": $("[name=csrf_token]").value };
  fetch($("#panel").dataset.claim, { method: "POST", headers }).catch(() => {});
}, RENEW_CLAIM);

settle();
