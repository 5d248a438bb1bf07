// Keeps a growing list scrolled to its newest entry, unless the reader has scrolled back.

const NEAR_END_PIXELS = 40;

// Returns a function that says whether the list is being followed.
export function follow(list) {
  const measure = () => [list.clientWidth, list.clientHeight, list.scrollHeight].join();
  let isFollowing = true;
  let size;

  function showNewest() {
    size = measure();
    if (isFollowing) list.scrollTo({ top: list.scrollHeight, behavior: "instant" });
  }

  list.addEventListener("scroll", () => {
    // A browser also scrolls a list when it changes size, as when a phone is turned. That is not the reader's doing.
    if (size === measure()) isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PIXELS;
    else showNewest();
  });
  new MutationObserver(showNewest).observe(list, { childList: true });
  new ResizeObserver(showNewest).observe(list);
  showNewest();
  return () => isFollowing;
}
