// The frame loop. It draws only what has changed, so a toy at rest costs next to nothing.
import type { Engine } from "./engine";
import type { Screen } from "./screen";

/** What happens before each frame, `seconds` after the last one, which may not have needed drawing. */
export type Update = (seconds: number, lastWasDrawn: boolean) => void;

export interface Meter {
  frames: number;
  /** Over the last second. */
  fps(): number;
}

/** A picture that has not changed for this long is at rest. */
const REST_MS = 400;

export function runFrames(
  engine: Engine,
  screen: Screen,
  stage: HTMLElement,
  update: Update,
  fail: (problem: unknown) => void,
): Meter {
  const recent: number[] = [];
  const meter = {
    frames: 0,
    fps: () => (recent.length > 1 ? (1000 * (recent.length - 1)) / (recent[recent.length - 1] - recent[0]) : 0),
  };
  let size = stage.getBoundingClientRect();
  let stale = true;
  let lagging = false;
  let drawn = false;
  let restsAt: number | undefined;
  new ResizeObserver(([{ contentRect }]) => {
    stale ||= contentRect.width !== size.width || contentRect.height !== size.height;
    size = contentRect;
  }).observe(stage);
  for (const event of ["webglcontextlost", "webglcontextrestored"])
    screen.canvas.addEventListener(event, () => (stale = true));

  function announce(): void {
    const setReady = () => document.documentElement.toggleAttribute("data-ready", true);
    if (screen.relay) screen.relay.anyDone().then(setReady, fail);
    else setReady();
  }

  function frame(now: number): void {
    update((now - (recent.at(-1) ?? now)) / 1000, drawn);
    meter.frames++;
    recent.push(now);
    while (recent.length > 2 && now - recent[0] > 1000) recent.shift();
    if (engine.lookHasChanged()) stale = true;
    drawn = (stale || lagging) && size.width > 0 && size.height > 0 && screen.draw(size.width, size.height);
    if (drawn) {
      lagging = stale && (screen.lags?.() ?? false);
      stale = false;
      if (restsAt === undefined) announce();
      restsAt = performance.now() + REST_MS;
    } else if (!stale && now > (restsAt ?? Infinity)) {
      screen.sharpen?.(size.width, size.height);
      restsAt = Infinity;
    }
  }

  function schedule(): void {
    if (screen.relay) screen.relay.ready().then(() => requestAnimationFrame(loop), fail);
    else requestAnimationFrame(loop);
  }

  function loop(now: number): void {
    try {
      frame(now);
      schedule();
    } catch (problem) {
      fail(problem);
    }
  }
  schedule();
  return meter;
}
