// Keeps each element with data-live in step with the server: with this page, or with the address that it names.

import { follow } from "./following.js";
import { reload, unsavedForms } from "./typed.js";

// Sent with each refresh.
export const headers = {};
const EVERY_MS = 2000;
const offline = document.getElementById("offline");

// Children that have not changed stay put, and so keep their focus and whatever is typed in them.
function merge(region, fresh) {
  const served = (node) => {
    const copy = node.cloneNode(true);
    for (const refusal of copy.querySelectorAll(".refusal")) refusal.remove();
    for (const form of copy.querySelectorAll("[aria-busy]")) form.removeAttribute("aria-busy");
    for (const button of copy.querySelectorAll("[aria-pressed]")) button.ariaPressed = "false";
    for (const button of copy.querySelectorAll("[aria-expanded]")) button.ariaExpanded = "false";
    for (const mark of copy.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
    return copy.outerHTML;
  };
  const present = new Map([...region.children].map((child) => [served(child), child]));
  const wanted = [...fresh.children].map((child) => present.get(child.outerHTML) ?? child);
  // Someone else may acknowledge an alert while a note on it is being typed here. It stays until that note is sent.
  [...region.children].forEach((child, place) => {
    if (wanted.includes(child) || !unsavedForms(child).length) return;
    const successor = wanted.findIndex((other) => child.id && other.id === child.id);
    if (successor < 0) wanted.splice(place, 0, child);
    else wanted[successor] = child;
  });
  for (const child of [...region.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (region.children[index] !== child) region.insertBefore(child, region.children[index] ?? null);
  });
}

// The page moves to keep a transcript with data-follow in sight, unless the reader has scrolled away or is typing.
const followed = document.querySelector("[data-follow]");
const isAtNewest = followed && follow(followed);

function isFollowing() {
  if (!followed || document.activeElement.matches("input, textarea")) return false;
  const box = followed.getBoundingClientRect();
  return isAtNewest() && box.top < innerHeight && box.bottom > 0;
}

function showNewest() {
  followed.scrollIntoView({ block: "nearest", behavior: "instant" });
}

async function refresh(address, regions) {
  const asked = JSON.stringify(headers);
  const response = await fetch(address || location.href, { redirect: "error", headers });
  if (response.status === 404) return reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked !== JSON.stringify(headers)) return;
  const [following, newest] = [isFollowing(), followed?.lastElementChild];
  // Signing in again, in another tab, changes the token.
  const csrf = page.querySelector("meta[name=csrf]");
  if (csrf) document.querySelector("meta[name=csrf]").content = csrf.content;
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    // The page has moved on, say from progress to a result.
    if (!fresh?.hasAttribute("data-live")) return reload();
    merge(region, fresh);
  }
  if (following && followed.lastElementChild !== newest) showNewest();
}

export async function refreshAll() {
  const regions = [...document.querySelectorAll("[data-live]")];
  const addresses = [...new Set(regions.map((region) => region.dataset.live))];
  const results = await Promise.allSettled(
    addresses.map((address) => refresh(address, regions.filter((region) => region.dataset.live === address))),
  );
  offline.hidden = results.every((result) => result.status === "fulfilled");
  const count = document.querySelector("[data-open-alerts]")?.dataset.openAlerts;
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

async function keepFresh() {
  await refreshAll();
  setTimeout(keepFresh, EVERY_MS);
}

if (followed) showNewest();
keepFresh();
