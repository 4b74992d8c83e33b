import type { Play } from "./play";
import type { View } from "./view";

const ARROW_DEGREES = 8;
const ZOOM_STEP = 1.08;

type Listener = (event: KeyboardEvent) => void;

interface Binding {
  down: Listener;
  up?: Listener;
  repeats?: boolean;
}

const nameOf = (event: KeyboardEvent) => (event.key === " " ? "space" : event.key.toLowerCase());

/** It starts with the keys that every toy has. */
export class Keys {
  private readonly bindings = new Map<string, Binding>();

  constructor(play: Play, view: View) {
    this.bind("R", () => play.reset());
    this.bind("Escape", () => (view.cinema = false));
    const pushes: Record<string, Parameters<View["push"]>> = {
      ArrowLeft: [-ARROW_DEGREES, 0],
      ArrowRight: [ARROW_DEGREES, 0],
      ArrowUp: [0, ARROW_DEGREES],
      ArrowDown: [0, -ARROW_DEGREES],
      "+": [0, 0, ZOOM_STEP],
      "=": [0, 0, ZOOM_STEP],
      "-": [0, 0, 1 / ZOOM_STEP],
    };
    for (const [key, by] of Object.entries(pushes)) this.bind(key, () => view.push(...by), { repeats: true });

    addEventListener("keydown", (event) => {
      const binding = this.bindings.get(nameOf(event));
      if (!binding || belongsElsewhere(event)) return;
      event.preventDefault();
      if (!event.repeat || binding.repeats) binding.down(event);
    });
    addEventListener("keyup", (event) => this.bindings.get(nameOf(event))?.up?.(event));
  }

  /** `key` is as `aria-keyshortcuts` has it: `S`, `Space`, `Enter`. */
  bind(key: string, down: Listener, more?: Omit<Binding, "down">): void {
    this.bindings.set(key.toLowerCase(), { down, ...more });
  }
}

/** The browser's shortcuts, an open dialog, and a focused control's own keys come first. */
function belongsElsewhere(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return true;
  if (target instanceof HTMLInputElement) return target.type === "text" || key.startsWith("Arrow");
  return target instanceof Element && target.matches("button, summary") && (key === " " || key === "Enter");
}
