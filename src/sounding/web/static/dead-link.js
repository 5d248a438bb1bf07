// A message that was still unsent when its link expired is handed over for screening. Then the browser forgets the chat.

import { call } from "./forms.js";
import { DRAFT, UNSENT } from "./kept.js";

localStorage.removeItem(DRAFT);
const unsent = localStorage.getItem(UNSENT);
if (unsent) {
  call("POST", "/api/v1/chat/messages", JSON.parse(unsent)).catch((error) => {
    if (error.status === 401) localStorage.removeItem(UNSENT);
  });
}
