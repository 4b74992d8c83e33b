// The seed field and its dice. A seed that is entered starts its match.
import { button, element, icon, mark, write } from "../../shell/dom";
import { MAX_SEED } from "../../shell/engine";
import type { Control } from "../../shell/parts";

/** The dice keep to seeds that are easy to pass on. */
const DICE_SEEDS = 1e6;
const DICE =
  "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1";

export const seedField: Control = ({ play, watch }) => {
  const field = element("input", { type: "text", inputmode: "numeric", autocomplete: "off", id: "seed" });
  const problem = element("p", { class: "problem", role: "alert" });
  const show = () => (field.value = String(Number(play.engine.state().seed)));
  const complain = (text: string) => (write(problem, text), mark(field, "aria-invalid", text !== ""));
  const start = (seed: number) => (play.input("watch", seed), complain(""));

  field.addEventListener("change", () => {
    const text = field.value.trim();
    if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) start(Number(text));
    else complain(`“${text}” is not a seed. Use a whole number from 0 to ${MAX_SEED}.`);
    show();
  });
  field.addEventListener("focus", () => complain(""));
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") show();
    if (key === "Enter" || key === "Escape") field.blur();
  });
  watch(() => document.activeElement === field || show());

  const roll = () => start(Math.floor(Math.random() * DICE_SEEDS));
  const dice = button({ class: "round", "aria-label": "Random seed", title: "Random seed" }, roll, icon(DICE));
  return element("div", { class: "seed" }, element("label", { for: "seed" }, "Seed"), field, dice, problem);
};
