/** @import { GameKind } from "#types" */
import { t } from "../i18n.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

const HELP = {
  lingo: () => import("../lingo/help.js"),
  race: () => import("../race/help.js"),
  duel: () => import("../duel/help.js"),
};

/** @param {GameKind} game */
export function helpButton(game) {
  const title = `${t("action.help")}: ${t(`game.${game}`)}`;
  return iconButton("help", title, async () => openDialog(title, await (await HELP[game]()).help()));
}
