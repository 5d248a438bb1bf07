// The patient's chat. A message is kept in the browser until the server has it, even if the tab is closed.
// It carries its own id and the number of its question, so sending it again is safe.

import { call } from "./forms.js";
import { DRAFT, UNSENT } from "./kept.js";

const [log, messages, composer, status, ended] = ["log", "messages", "composer", "status", "ended"].map((id) =>
  document.getElementById(id),
);
const box = composer.elements.text;
const phoneLinks = [...document.querySelectorAll(".contacts a")];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let state = document.querySelector("main").dataset.state;
let question = Number(document.querySelector("main").dataset.question);
let sending = false;
let expired = false;
// Rises with each message, so that a slow answer to an earlier look cannot undo it.
let epoch = 0;

function addBubble(role, text) {
  const bubble = document.getElementById(role).content.firstElementChild.cloneNode(true);
  bubble.querySelector("p").textContent = text;
  if (role === "interviewer") linkPhoneNumbers(bubble.querySelector("p"));
  messages.append(bubble);
  showLatest();
  return bubble;
}

// A closing repeats the crisis contacts, one a line. Those lines get the same links as they have in the header.
function linkPhoneNumbers(paragraph) {
  const contacts = phoneLinks.map((link) => link.parentElement);
  const lines = paragraph.textContent.split("\n").map((line) => {
    const contact = contacts.find((each) => each.textContent === line);
    return contact ? [...contact.cloneNode(true).childNodes] : [line];
  });
  paragraph.replaceChildren(...lines.flatMap((nodes, index) => (index ? ["\n", ...nodes] : nodes)));
}

// A long message is read from its start.
function showLatest() {
  log.scrollTop = messages.lastElementChild ? messages.lastElementChild.offsetTop - 16 : 0;
}

function showState() {
  status.textContent = state === "replying" ? "Your answer is saved. The next question is taking a little while." : "";
  if (state !== "ended" || !ended.hidden) return;
  composer.hidden = true;
  ended.hidden = false;
  ended.focus();
  showLatest();
  localStorage.removeItem(DRAFT);
}

function show(chat) {
  for (const message of chat.messages.slice(messages.childElementCount)) addBubble(message.role, message.text);
  document.getElementById("feedback").hidden = chat.questionnaires.length === 0;
  question = chat.question;
  if (state === chat.state && !status.dataset.passing) return;
  delete status.dataset.passing;
  state = chat.state;
  showState();
}

function sayForNow(text) {
  status.textContent = text;
  status.dataset.passing = "yes";
}

async function deliver(message) {
  sending = true;
  epoch += 1;
  localStorage.setItem(UNSENT, JSON.stringify(message));
  const bubble = addBubble("patient", message.text);
  bubble.classList.add("unsent");
  sayForNow("Sending…");
  for (;;) {
    try {
      const chat = await call("POST", "/api/v1/chat/messages", message);
      bubble.remove();
      show(chat);
      break;
    } catch (error) {
      if (error.status >= 400 && error.status < 500 && error.status !== 429) {
        bubble.remove();
        box.value = [message.text, box.value].filter(Boolean).join("\n");
        status.textContent = error.message;
        ended.firstElementChild.textContent = error.message;
        delete status.dataset.passing;
        expired ||= error.status === 401;
        if (!expired) localStorage.setItem(DRAFT, box.value);
        break;
      }
      sayForNow("Not sent yet, so nobody has seen it. We will keep trying. If you need help now, please call.");
      await pause(2000);
    }
  }
  localStorage.removeItem(UNSENT);
  sending = false;
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (!text || sending) return;
  if ([...text].length > box.dataset.longest) {
    status.textContent = "That is too long to send at once. Please send it in shorter parts.";
    return;
  }
  box.value = "";
  localStorage.removeItem(DRAFT);
  box.focus();
  deliver({ id: crypto.randomUUID(), text, answers: question });
});

box.addEventListener("input", () => localStorage.setItem(DRAFT, box.value));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
});

document.getElementById("leave").addEventListener("click", async () => {
  if (sending || !confirm("End the conversation? What you have said is saved, but you cannot come back to it.")) return;
  try {
    show(await call("POST", "/api/v1/chat/leave"));
  } catch (error) {
    status.textContent = error.message;
  }
});

// A clinician may stop the interview, and a late reply may arrive.
async function keepLooking() {
  while (state !== "ended" && !expired) {
    await pause(state === "replying" ? 1500 : 4000);
    const asked = epoch;
    if (sending) continue;
    try {
      const chat = await call("GET", "/api/v1/chat");
      if (asked === epoch) show(chat);
    } catch (error) {
      expired = error.status === 401;
      if (asked === epoch) sayForNow(error.message);
    }
  }
}

for (const paragraph of messages.querySelectorAll(".interviewer p")) linkPhoneNumbers(paragraph);
// On a slow connection, the patient may have begun typing before this script came.
box.value = [...new Set([localStorage.getItem(DRAFT), box.value])].filter(Boolean).join("\n");
showState();
// A phone's keyboard takes room from the messages.
new ResizeObserver(showLatest).observe(log);
const unsent = localStorage.getItem(UNSENT);
if (unsent) deliver(JSON.parse(unsent));
keepLooking();
