// Searching, sorting and "mine". The words of a search never go into the address, which a browser would remember.

import { headers, refreshAll } from "./live.js";

const filters = document.getElementById("filters");
const search = document.getElementById("search");
let timer;

function applySearch() {
  sessionStorage.setItem("search", search.value);
  headers["X-Search"] = encodeURIComponent(search.value.toWellFormed());
  refreshAll();
}

search.addEventListener("input", () => {
  // A new search starts at its first page.
  const address = new URL(location.href);
  address.searchParams.delete("page");
  history.replaceState(null, "", address);
  clearTimeout(timer);
  timer = setTimeout(applySearch, 250);
});
filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("change", (event) => event.target !== search && filters.submit());

// A search lasts through the list's own tabs and pages, and ends when the worklist is opened afresh.
// What was typed before this script arrived is kept.
search.value ||= (location.search && sessionStorage.getItem("search")) || "";
if (search.value) applySearch();
else sessionStorage.removeItem("search");
