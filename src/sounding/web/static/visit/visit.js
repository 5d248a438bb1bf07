// The Live visit page. The server draws the panel, and live.js keeps it fresh.

import { follow } from "../following.js";
import { LEAVING, call, submitting } from "../forms.js";
import { refreshAll } from "../live.js";
import { Recorder } from "./recorder.js";
import { TypedTurns } from "./typed-turns.js";

const controls = document.getElementById("controls");
const typing = document.getElementById("typing");
const discard = document.getElementById("discard");
const { visit, source } = controls.dataset;
const address = `/api/v1/visits/${visit}`;
const recorder = source === "text" ? null : new Recorder(address, controls.dataset);

const unsent = new TypedTurns(address, typing);

typing.addEventListener("submit", (event) => {
  event.preventDefault();
  unsent.takeFromForm();
});

typing.elements.text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  typing.requestSubmit();
});

function requestOf(button) {
  const { dismiss, bringBack, voice } = button?.dataset ?? {};
  if (dismiss) return ["POST", `${address}/dismissed`, { id: dismiss }];
  if (bringBack !== undefined) return ["DELETE", `${address}/dismissed`];
  if (voice) return ["PUT", `${address}/patient-voice`, { speaker: voice }];
}

document.addEventListener("click", (event) => {
  const request = requestOf(event.target.closest("button"));
  if (request) submitting(discard, () => call(...request).then(refreshAll));
});

controls.addEventListener("submit", (event) => {
  event.preventDefault();
  submitting(controls, async () => {
    await recorder?.finish();
    unsent.takeFromForm();
    if (!(await unsent.allSent())) return;
    let stopped = await call("POST", `${address}/stop`);
    while (stopped.state === "stopping") {
      await new Promise((resolve) => setTimeout(resolve, 500));
      stopped = await call("GET", address);
    }
    if (!stopped.assessment_id) return refreshAll();
    location.replace(`/assessments/${stopped.assessment_id}`);
    return LEAVING;
  });
});

discard.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!confirm("Delete this visit's sound and words for good? Any alerts stay.")) return;
  submitting(discard, async () => {
    await recorder?.finish();
    await call("DELETE", address);
    unsent.forget();
    location.replace("/visits");
    return LEAVING;
  });
});

follow(document.getElementById("turns"));

addEventListener("beforeunload", (event) => {
  if (recorder?.hasUnsavedSound || unsent.hasWords) event.preventDefault();
});

recorder?.goOnIfRecording();
