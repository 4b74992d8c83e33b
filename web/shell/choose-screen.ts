// Which renderer draws: the GPU where there is a real one, and otherwise the software renderer.
import { causeOf } from "./dialogs";
import type { Engine } from "./engine";
import type { Flags } from "./flags";
import { glScreen } from "./gl-screen";
import type { Screen } from "./screen";
import { softwareScreen } from "./software-screen";

/** How long a lost context may stay away before the software renderer stands in for it. */
const PATIENCE_MS = 1500;

export function chooseScreen(engine: Engine, stage: HTMLElement, flags: Flags): Screen {
  const screen = bestScreen(engine, stage, flags);
  if (flags.low) Object.assign(screen, { rungs: screen.rungs.slice(-1), firstRung: 0, sharpen: undefined });
  return screen;
}

function bestScreen(engine: Engine, stage: HTMLElement, flags: Flags): Screen {
  if (flags.renderer !== "software") {
    try {
      return withStandIn(glScreen(engine, stage, flags.renderer === "gl"), softwareScreen(engine, flags, false));
    } catch (problem) {
      if (flags.renderer === "gl") throw problem;
      console.info(`Using the software renderer. ${causeOf(problem)}`);
    }
  }
  // A frozen picture is drawn once, and one of a given size must be of the instant that the page reports.
  const screen = softwareScreen(engine, flags, !flags.size && flags.t === undefined);
  stage.replaceChildren(screen.canvas);
  return screen;
}

/** A browser need not ever restore a context. */
function withStandIn(gpu: Screen, standIn: Screen): Screen {
  let timer = 0;
  standIn.rungs[standIn.firstRung].apply();
  gpu.canvas.addEventListener("webglcontextlost", () => {
    timer = setTimeout(() => gpu.canvas.after(standIn.canvas), PATIENCE_MS);
  });
  gpu.canvas.addEventListener("webglcontextrestored", () => {
    clearTimeout(timer);
    standIn.canvas.remove();
  });
  const current = () => (standIn.canvas.isConnected ? standIn : gpu);
  return {
    ...gpu,
    get name() {
      return current().name;
    },
    draw: (width, height) => current().draw(width, height),
  };
}
