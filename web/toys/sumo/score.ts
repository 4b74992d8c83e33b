// Matches won, and the last ten rounds.
import { element } from "../../shell/dom";
import type { Control } from "../../shell/parts";
import { emblem, NAMES, TINTS } from "./wrestlers";

const REMEMBERED = 10;
/** By the letters of the `history` reading, where a capital is an assisted round. */
const ROUNDS: Record<string, [tint: string, label: string]> = {
  c: [TINTS[0], NAMES[0]],
  g: [TINTS[1], NAMES[1]],
  d: ["draw", "Draw"],
};

function dot(letter: string): HTMLElement {
  if (letter === " ") return element("li", { "aria-hidden": "true" });
  const [tint, name] = ROUNDS[letter.toLowerCase()];
  const assisted = letter !== letter.toLowerCase();
  const title = assisted ? `${name}: Assisted` : name;
  return element("li", { class: assisted ? `${tint} assisted` : tint, title, "aria-label": title });
}

export const scoreboard: Control = ({ play, watch }) => {
  const board = element("div", { class: "score", role: "group", "aria-label": "Scoreboard" });
  let shown = "";
  watch(({ score, draws, history }) => {
    if (shown === (shown = JSON.stringify([score, draws, history]))) return;
    const [claude, chatgpt] = (score as number[]).map((wins, who) =>
      element("span", {}, emblem(play.engine, who), NAMES[who], element("b", {}, String(wins))),
    );
    const drawn = element("span", {}, "Draws", element("b", {}, String(draws)));
    const dots = [...String(history ?? "").padEnd(REMEMBERED)].map(dot);
    board.replaceChildren(
      element("p", {}, claude, drawn, chatgpt),
      element("ol", { "aria-label": "History" }, ...dots),
    );
  });
  return board;
};
