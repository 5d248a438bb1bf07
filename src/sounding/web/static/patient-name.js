// Looks for existing patients as a name is typed: to open one, or to say whether the name would start a new record.

import { call } from "./forms.js";

const field = document.getElementById("patient-name");
const hint = document.getElementById("patient-hint");
const links = document.getElementById("patient-matches");
const usualHint = hint.textContent;
let timer;

function link(patient) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("a"), { href: `/patients/${patient.id}`, text: patient.name }));
  return item;
}

async function suggest() {
  const name = field.value.trim().replace(/\s+/g, " ").toLowerCase();
  const found = name ? await call("POST", "/api/v1/patients/search", { name }) : [];
  let verdict;
  if (links) {
    links.replaceChildren(...found.map(link));
    verdict = `${found.length || "None"} found.`;
  } else {
    field.list.replaceChildren(...found.map((patient) => new Option(patient.name)));
    const same = found.find((patient) => patient.name.toLowerCase() === name);
    verdict = same ? `Joins the existing record of ${same.name}.` : "Starts a new record.";
  }
  hint.textContent = name ? verdict : usualHint;
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(suggest, 250);
});
