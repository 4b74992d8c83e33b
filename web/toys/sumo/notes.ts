// The two sections that open under the card.
import { element } from "../../shell/dom";
import type { Control } from "../../shell/parts";
import { emblem, NAMES } from "./wrestlers";

interface Parameter {
  group: string;
  name: string;
  unit: string;
  value: number;
}

const HOW_IT_FIGHTS = [
  "Each wrestler is a skeleton of jointed capsules, under a jelly skin that wobbles with every blow.",
  "Motors in its joints keep its weight over its feet. All its push comes from their grip on the clay.",
  "One controller drives both. It sees two bodies and the ring, and never which mascot it is.",
  "The seed sets timing and tactics, so the same seed always plays the same match. Sides swap every round.",
  "Whoever first touches outside the straw, or touches the clay with anything but feet, loses the round.",
];

/** Those that share a name close each other. */
const section = (title: string, content: HTMLElement) =>
  element("details", { name: "notes" }, element("summary", {}, title), content);

export const fairFight: Control = ({ play: { engine } }) => {
  const heads = NAMES.map((name, who) => element("th", { scope: "col" }, emblem(engine, who), name));
  const table = element("table", {}, element("thead", {}, element("tr", {}, element("td"), ...heads)));
  let group = "";
  for (const row of engine.json<Parameter[]>("sumo_parameters")) {
    if (row.group !== group) table.append(element("tr", {}, element("th", { colspan: "3" }, (group = row.group))));
    const name = element("th", { scope: "row" }, row.name, element("small", {}, row.unit && ` ${row.unit}`));
    table.append(element("tr", {}, name, ...NAMES.map(() => element("td", {}, String(row.value)))));
  }
  return section("Fair fight", table);
};

export const howItFights: Control = () =>
  section("How it fights", element("ul", {}, ...HOW_IT_FIGHTS.map((line) => element("li", {}, line))));
