import { watchChallenges } from "./api/challenges.js";
import { Problem } from "./api/http.js";
import { onUserChange } from "./api/session.js";
import { explain, loadLanguage } from "./i18n.js";
import { openCurrentScreen } from "./router.js";
import { tellOfChallenge } from "./screens/challenges.js";
import { shell } from "./shell.js";
import { mount } from "./ui/dom.js";
import { toast } from "./ui/notices.js";

// An action that is refused needs no handling of its own: the player is told why here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  toast(explain(event.reason.code));
});

await loadLanguage();
mount(document.body, shell);
addEventListener("hashchange", openCurrentScreen);
onUserChange(openCurrentScreen);
openCurrentScreen();
watchChallenges(tellOfChallenge);
