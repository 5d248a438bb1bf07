// Opens and closes an alert that a phone shows as one row.

document.addEventListener("click", (event) => {
  const button = event.target.closest(".alert [aria-expanded]");
  if (button) button.ariaExpanded = String(button.ariaExpanded !== "true");
});
