// Where a patient's draft and unsent message are kept in the browser.
// The end of the link tells one chat from another, and is too short to open it.

export const UNSENT = `unsent ${location.pathname.slice(-8)}`;
export const DRAFT = `draft ${location.pathname.slice(-8)}`;
