import type { Parts } from "./parts";

const ARROW_DEGREES = 8;
const ZOOM_STEP = 1.08;

export function listenToKeys({ toy, play, view, hold, speaker }: Parts): void {
  const once = new Map<string, (event: Event) => void>([
    ["r", () => play.reset()],
    [" ", () => (play.paused = !play.paused)],
    ["c", () => (view.cinema = !view.cinema)],
    ["escape", () => (view.cinema = false)],
    ["m", () => (speaker.muted = !speaker.muted)],
    [toy.main.key, (event) => hold.down("key", event)],
  ]);
  for (const { key, line } of toy.commands) once.set(key, () => play.input(line));
  toy.tools.forEach((tool, index) => once.set(String(index + 1), () => play.input("tool", tool.name)));

  const repeating = new Map<string, () => void>([
    ["arrowleft", () => view.push(-ARROW_DEGREES, 0)],
    ["arrowright", () => view.push(ARROW_DEGREES, 0)],
    ["arrowup", () => view.push(0, ARROW_DEGREES)],
    ["arrowdown", () => view.push(0, -ARROW_DEGREES)],
    ["+", () => view.push(0, 0, ZOOM_STEP)],
    ["=", () => view.push(0, 0, ZOOM_STEP)],
    ["-", () => view.push(0, 0, 1 / ZOOM_STEP)],
  ]);

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const act = once.get(key) ?? repeating.get(key);
    if (!act || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat || repeating.has(key)) act(event);
  });
  addEventListener("keyup", (event) => {
    if (event.key.toLowerCase() === toy.main.key) hold.up("key", event);
  });
}

/** The browser's shortcuts, an open dialog, and a focused control's own keys come first. */
function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return true;
  if (event.target instanceof HTMLButtonElement) return event.key === " ";
  return event.target instanceof HTMLInputElement && event.key.startsWith("Arrow");
}
