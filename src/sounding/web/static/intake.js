// Two steps: read the transcript, and then confirm who the patient is before anything is stored.

import { LEAVING, call, submitting } from "./forms.js";

const source = document.getElementById("source");
const confirmation = document.getElementById("confirmation");
let file, requestId;

function duplicate(earlier) {
  const item = document.createElement("li");
  const link = Object.assign(document.createElement("a"), { href: `/assessments/${earlier.id}`, text: "Open that assessment" });
  const day = new Date(earlier.created).toLocaleDateString("en-GB", { dateStyle: "medium" });
  item.append(`This transcript was already uploaded for ${earlier.patient.name} on ${day}. `, link);
  return item;
}

function showSpeakers(preview) {
  const rows = preview.speakers.map((speaker) => {
    const row = document.getElementById("speaker").content.cloneNode(true);
    Object.assign(row.querySelector("input"), { value: speaker.name, checked: speaker.role === "patient" });
    row.querySelector("strong").textContent = speaker.name || "Unnamed speaker";
    row.querySelector(".count").textContent = `${speaker.turns} turns, ${speaker.words} words`;
    row.querySelector("q").textContent = speaker.sample;
    return row;
  });
  document.getElementById("speakers").replaceChildren(...rows);
  const warnings = preview.warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
  document.getElementById("warnings").replaceChildren(...warnings);
  document.getElementById("duplicates").replaceChildren(...preview.duplicates.map(duplicate));
}

function step(form) {
  source.hidden = form !== source;
  confirmation.hidden = form !== confirmation;
  form.querySelector("h2").focus();
}

source.addEventListener("submit", (event) => {
  event.preventDefault();
  submitting(source, async () => {
    const [chosen] = source.elements.file.files;
    const pasted = source.elements.text.value.trim();
    if (!chosen === !pasted) throw new Error("Choose a file or paste a transcript: one or the other.");
    file = chosen ?? new File([pasted], "pasted.txt");
    const body = new FormData();
    body.set("file", file);
    showSpeakers(await call("POST", "/api/v1/transcripts", body));
    requestId = crypto.randomUUID();
    step(confirmation);
  });
});

confirmation.addEventListener("submit", (event) => {
  event.preventDefault();
  submitting(confirmation, async () => {
    const body = new FormData(confirmation);
    if (!body.has("scales")) throw new Error("Choose at least one scale.");
    body.set("file", file);
    body.set("request_id", requestId);
    if (!body.get("record_number").trim()) body.delete("record_number");
    location.assign(`/assessments/${(await call("POST", "/api/v1/assessments/upload", body)).id}`);
    return LEAVING;
  });
});

document.getElementById("back").addEventListener("click", () => step(source));
