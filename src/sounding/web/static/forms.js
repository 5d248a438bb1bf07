// A form with data-api="METHOD /path" is sent to the API as JSON. A refusal is shown in the form, and nothing typed is lost.

import { markSent, reload, reveal, unsavedForms } from "./typed.js";

const csrf = document.querySelector("meta[name=csrf]");

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(method, path, body) {
  const headers = { "X-CSRF-Token": csrf.content };
  const link = location.pathname.match(/^\/(?:chat|form)\/([^/]+)/);
  if (link) headers.Authorization = `Bearer ${link[1]}`;
  if (body && !(body instanceof FormData || body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, text;
  try {
    response = await fetch(path, { method, headers, body });
    text = await response.text();
  } catch {
    throw new Refusal("Sounding cannot be reached. Check the connection, and try again.", 0);
  }
  const answer = response.headers.get("content-type")?.includes("json") && text ? JSON.parse(text) : {};
  if (!response.ok) throw new Refusal(answer.detail ?? `The server answered ${response.status}.`, response.status);
  return answer;
}

function refuse(form, text) {
  form.querySelector(".refusal")?.remove();
  const message = Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
  message.setAttribute("role", "alert");
  form.append(message);
  message.scrollIntoView({ block: "nearest" });
  return message;
}

// An action returns this when it has opened another page. Its form stays busy, so a second click sends nothing.
export const LEAVING = Symbol("leaving");

// Runs a form's action once at a time, and shows its refusal.
export async function submitting(form, action) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  form.querySelector(".refusal")?.remove();
  try {
    if ((await action()) === LEAVING) return;
  } catch (error) {
    refuse(form, error.message);
  }
  form.removeAttribute("aria-busy");
}

// A signature covers the saved version, so an edit that is still open must be saved or discarded first.
function hasOpenEdit() {
  const edit = unsavedForms().find((form) => form.elements["version:json"]);
  if (!edit) return false;
  reveal(edit);
  const message = refuse(edit, "Nothing was signed, because this change is not saved. Save it, or ");
  const discard = Object.assign(document.createElement("button"), { type: "reset", className: "link", textContent: "discard it" });
  message.append(discard, ".");
  edit.addEventListener("reset", () => message.remove(), { once: true });
  edit.querySelector("textarea, select, input:not([type=hidden])")?.focus({ preventScroll: true });
  message.scrollIntoView({ block: "nearest" });
  return true;
}

// A questionnaire's items may be skipped, but not by accident.
function acceptsSkipped(form) {
  const skipped = [...form.querySelectorAll("[data-item]")].filter((item) => item.offsetParent && !item.querySelector(":checked"));
  if (!skipped.length) return true;
  skipped[0].scrollIntoView({ block: "center" });
  return confirm(`${skipped.length === 1 ? "1 question has" : `${skipped.length} questions have`} no answer. Send it like this?`);
}

// A radio button cannot be unticked, so a slip on an item that was to be skipped needs a button of its own.
document.addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-unanswer]")?.closest("[data-item]").querySelector(":checked");
  if (!chosen) return;
  chosen.checked = false;
  chosen.focus({ preventScroll: true });
});

// An empty field is left out. A name ending in ":json" is parsed, and "a.b[]" adds to the list b in the object a.
function asJson(form, submitter) {
  const body = {};
  for (const [field, text] of new FormData(form, submitter)) {
    if (text === "") continue;
    const [name, type] = field.split(":");
    const value = type === "json" ? JSON.parse(text) : text;
    const steps = name.replace(/\[\d*\]$/, "").split(".");
    const last = steps.pop();
    const parent = steps.reduce((object, step) => (object[step] ??= {}), body);
    parent[last] = name.endsWith("]") ? [...(parent[last] ?? []), value] : value;
  }
  return body;
}

// data-then is an address to open, a place on the reloaded page, or the id of a panel that shows the answer.
function proceed(form, answer) {
  const { then = "", show } = form.dataset;
  if (show) {
    const panel = document.getElementById(show);
    for (const field of panel.querySelectorAll("[data-field]")) field.value = answer[field.dataset.field];
    for (const link of panel.querySelectorAll("[data-href]")) link.href = link.dataset.href.replace("{id}", answer.id);
    form.hidden = true;
    panel.hidden = false;
    panel.querySelector("[data-field]")?.select();
    return;
  }
  if (then.startsWith("/")) {
    location.assign(then.replace("{id}", answer.id));
  } else {
    if (then) sessionStorage.setItem("return-to", then);
    history.replaceState(null, "", location.pathname + location.search.replace(/^\?version=\d+$/, ""));
    reload();
  }
  return LEAVING;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy === "true" || ("signs" in form.dataset && hasOpenEdit())) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  if (!acceptsSkipped(form)) return;
  const [method, path] = form.dataset.api.split(" ");
  const body = method === "DELETE" ? undefined : asJson(form, event.submitter);
  submitting(form, async () => {
    const answer = await call(method, path, body);
    // data-done is a confirmation for the next page to show, and data-done-password replaces it if one was set.
    const done = (body?.password && form.dataset.donePassword) || form.dataset.done;
    if (done) sessionStorage.setItem("done", done);
    markSent(form);
    return proceed(form, answer);
  });
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

const place = sessionStorage.getItem("return-to");
sessionStorage.removeItem("return-to");
if (place) document.querySelector(`${place} :is(button, summary, a), ${place}:is([tabindex])`)?.focus();

const done = sessionStorage.getItem("done");
sessionStorage.removeItem("done");
if (done) {
  const message = Object.assign(document.createElement("p"), { className: "done", role: "status" });
  document.querySelector("main").append(message);
  // A screen reader announces a change to a status, but not one that arrives with its text.
  requestAnimationFrame(() => (message.textContent = done));
  document.addEventListener("pointerdown", () => message.remove(), { once: true });
}
