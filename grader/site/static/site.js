// What every page does: sends forms so that a refusal loses nothing typed, follows jobs, and gives keys to controls.

export function showError(form, message) {
  form.querySelector(".error")?.remove();
  if (!message) return;
  const error = Object.assign(document.createElement("p"), { className: "error", textContent: message });
  error.setAttribute("role", "alert");
  form.append(error);
}

export const isTyping = (target) => target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

function send(form, submitter) {
  const label = submitter?.textContent;
  const request = new XMLHttpRequest(); // unlike fetch, it tells how far an upload has come
  request.open("POST", submitter?.getAttribute("formaction") ?? form.getAttribute("action"));
  request.setRequestHeader("X-Scripted", "1");
  if (submitter && form.querySelector("[type=file]")) {
    request.upload.onprogress = ({ loaded, total }) => (submitter.textContent = `${Math.round((100 * loaded) / total)}%`);
  }
  request.onloadend = () => {
    if (request.status === 204) return go(new URL(request.getResponseHeader("Location"), location));
    form.removeAttribute("aria-busy");
    if (submitter) submitter.textContent = label;
    showError(form, request.responseText || "The site did not answer. Reload in another tab to see if this was done.");
  };
  request.send(new FormData(form, submitter));
  form.setAttribute("aria-busy", "true");
}

function go(address) {
  if (address.pathname + address.search !== location.pathname + location.search) return location.assign(address);
  history.replaceState(null, "", address);
  location.reload();
}

async function follow(bar) {
  try {
    const job = await (await fetch(bar.dataset.job)).json();
    if (job.finished) return location.reload();
    if (job.total) {
      Object.assign(bar, { max: job.total, value: job.done });
      document.getElementById("job-count").textContent = `${job.done} of ${job.total}`;
    }
  } catch {
    document.getElementById("job-count").textContent = "The site does not answer. Trying again…";
  }
  setTimeout(follow, 250, bar);
}

function press(control) {
  if (isTyping(control)) {
    control.focus();
    if (control.matches("input")) control.select();
  } else {
    control.click();
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (!form.hasAttribute("aria-busy")) send(form, event.submitter);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || event.defaultPrevented) return;
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.form) return target.form.requestSubmit();
  if (key === "Escape" && !document.querySelector("dialog[open]")) {
    if (isTyping(target)) target.closest("details")?.removeAttribute("open");
    target.blur();
    return document.querySelector(".work")?.focus({ preventScroll: true });
  }
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(target) || target.closest("dialog")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key.length === 1 ? key.toLowerCase() : key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat && !control.closest("main[aria-busy]")) press(control);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-dismiss]")) target.closest(".flash").remove();
  if (target.closest("[data-keys]")) document.getElementById("keys").showModal();
  if (target.matches(".secret")) target.select();
  const summary = target.closest("summary[data-focus]");
  if (summary) {
    // At once, and not on "toggle", which comes after the next key may have been typed.
    event.preventDefault();
    summary.parentElement.open = !summary.parentElement.open;
    summary.parentElement.querySelector("input:not([type=hidden]), textarea").focus();
  }
});

// A page that Back brings from memory would show grades as they were, and forms still busy.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.querySelectorAll("[data-job]").forEach(follow);
document.querySelector(".work")?.focus({ preventScroll: true });
