// Keeps each element with data-live in step with the server: with this page, or with the address that it names.

const EVERY_MS = 2000;
const offline = document.getElementById("offline");

// Children that have not changed stay put, and so keep their focus and whatever is typed in them.
function merge(region, fresh) {
  const served = (node) => {
    const copy = node.cloneNode(true);
    for (const refusal of copy.querySelectorAll(".refusal")) refusal.remove();
    for (const form of copy.querySelectorAll("[aria-busy]")) form.removeAttribute("aria-busy");
    for (const button of copy.querySelectorAll("[aria-pressed]")) button.ariaPressed = "false";
    for (const mark of copy.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
    return copy.outerHTML;
  };
  const present = new Map([...region.children].map((child) => [served(child), child]));
  const wanted = [...fresh.children].map((child) => present.get(child.outerHTML) ?? child);
  const following = region.scrollHeight - region.scrollTop - region.clientHeight < 40;
  for (const child of [...region.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (region.children[index] !== child) region.insertBefore(child, region.children[index] ?? null);
  });
  if (following) region.scrollTop = region.scrollHeight;
}

async function refresh(address, regions) {
  const response = await fetch(address || location.href, { redirect: "error" });
  if (response.status === 404) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // Signing in again, in another tab, changes the token.
  const csrf = page.querySelector("meta[name=csrf]");
  if (csrf) document.querySelector("meta[name=csrf]").content = csrf.content;
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    // The page has moved on, say from progress to a result.
    if (!fresh?.hasAttribute("data-live")) return location.reload();
    merge(region, fresh);
  }
}

async function keepFresh() {
  const regions = [...document.querySelectorAll("[data-live]")];
  const addresses = [...new Set(regions.map((region) => region.dataset.live))];
  const results = await Promise.allSettled(
    addresses.map((address) => refresh(address, regions.filter((region) => region.dataset.live === address))),
  );
  offline.hidden = results.every((result) => result.status === "fulfilled");
  const count = document.querySelector("[data-open-alerts]")?.dataset.openAlerts;
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  setTimeout(keepFresh, EVERY_MS);
}

keepFresh();
