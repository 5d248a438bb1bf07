// What is typed in a form and not yet saved survives a reload. It is kept in this tab, and only until the next page loads.

const KEPT = "typed";
// These say which state of a record the page showed. They change with every save, and do not tell forms apart.
const STATE = ["version:json", "revision:json"];
const sent = new WeakSet();
let leaving = false;

const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const isText = (field) => ["text", "textarea"].includes(field.type);
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !["hidden", "password"].includes(field.type));

function isChanged(field) {
  if (isChoice(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const usual = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return field.value !== (usual?.value ?? "");
}

export function unsavedForms(scope = document) {
  return [...scope.querySelectorAll("form[data-api]")].filter((form) => !sent.has(form) && fieldsOf(form).some(isChanged));
}

// A statement's number changes when one above it is removed, so a form is known by what it was served with.
function identity(form) {
  const served = [...form.elements].filter((field) => (field.type === "hidden" || isText(field)) && !STATE.includes(field.name));
  return JSON.stringify([form.dataset.api.replace(/\/\d{1,4}$|\?.*/, ""), ...served.map((field) => field.defaultValue)]);
}

export function markSent(form) {
  sent.add(form);
}

export function reveal(form) {
  for (let box = form.closest("details"); box; box = box.parentElement.closest("details")) {
    box.open = true;
    // Lists that are filled when their form is opened must be filled before a choice is put back.
    box.dispatchEvent(new Event("toggle"));
  }
  form.closest(".alert")?.querySelector("[aria-expanded]")?.setAttribute("aria-expanded", "true");
}

export function reload() {
  leaving = true;
  location.reload();
}

function keep() {
  const forms = unsavedForms().map((form) => ({
    identity: identity(form),
    fields: fieldsOf(form)
      .map((field, place) => ({ place, value: field.value, checked: field.checked, text: isText(field), changed: isChanged(field) }))
      .filter((field) => field.changed),
  }));
  if (forms.length) sessionStorage.setItem(KEPT, JSON.stringify({ path: location.pathname, forms }));
}

function showOrphans(texts) {
  const notice = Object.assign(document.createElement("div"), { className: "notice stack tight", id: "orphans", role: "alert" });
  const lines = ["You typed this in a form that has since changed or closed. It is not saved:", ...texts];
  notice.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { className: "words", textContent })));
  document.querySelector("main").prepend(notice);
  notice.scrollIntoView();
}

function putBack() {
  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  sessionStorage.removeItem(KEPT);
  if (kept?.path !== location.pathname) return;
  const free = [...document.querySelectorAll("form[data-api]")];
  const orphans = [];
  for (const typed of kept.forms) {
    const place = free.findIndex((form) => identity(form) === typed.identity);
    if (place < 0) {
      orphans.push(...typed.fields.filter((field) => field.text && field.value).map((field) => field.value));
      continue;
    }
    const [form] = free.splice(place, 1);
    reveal(form);
    const fields = fieldsOf(form);
    for (const { place, value, checked } of typed.fields) {
      if (fields[place]) Object.assign(fields[place], isChoice(fields[place]) ? { checked } : { value });
    }
  }
  if (orphans.length) showOrphans(orphans);
}

addEventListener("pagehide", keep);
addEventListener("beforeunload", (event) => {
  if (!leaving && unsavedForms().length) event.preventDefault();
});
document.addEventListener("DOMContentLoaded", putBack);
