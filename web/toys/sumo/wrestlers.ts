// The two wrestlers' names and marks. Every pair is Claude first.
import { drawing } from "../../shell/dom";
import type { Engine } from "../../shell/engine";

export const NAMES = ["Claude", "ChatGPT"];
/** The class that gives each its colour. */
export const TINTS = ["claude", "chatgpt"];

interface Mark {
  x: number;
  y: number;
  angle: number;
  radii: [number, number];
  /** Half the width of a ring; 0 fills the oval. */
  stroke: number;
}

/** The mark that it wears on its chest. */
export function emblem(engine: Engine, wrestler: number): SVGElement {
  const ovals = engine.json<Mark[]>("sumo_emblem", wrestler).flatMap(({ x, y, angle, radii: [rx, ry], stroke }) =>
    [1, -1].map((side) =>
      drawing("ellipse", {
        rx,
        ry,
        transform: `scale(${side} -1) translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
        fill: stroke ? "none" : "currentcolor",
        "stroke-width": 2 * stroke,
      }),
    ),
  );
  const attributes = { viewBox: "-1.05 -1.05 2.1 2.1", class: `emblem ${TINTS[wrestler]}`, "aria-hidden": "true" };
  return drawing("svg", attributes, ...ovals);
}
