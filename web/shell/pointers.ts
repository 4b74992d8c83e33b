// Mouse, pen and touch on the picture. One pointer acts on the toy; two fingers, or any other mouse button, orbit.
import { clamp } from "./dom";
import type { Play } from "./play";
import { pointOn } from "./screen";
import type { View } from "./view";

/** CSS pixels; a press that stays within this has not moved. */
const TAP_SLOP = 6;
/** A finger waits this long for a second one, so that the start of an orbit neither pokes nor bites. */
const SECOND_FINGER_MS = 90;
const DEGREES_PER_PIXEL = 0.3;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
const PIXELS_PER_WHEEL_LINE = 32;
/** A captured pointer can go far outside the picture; a take's points cannot. */
const FARTHEST_POINT = 10;

interface Place {
  x: number;
  y: number;
}

interface Press {
  id: number;
  from: Place;
  since: number;
  sent: boolean;
  dragging: boolean;
  /** Where it has moved to since the last frame. */
  to?: Place;
}

export class Pointers {
  private readonly down = new Map<number, Place>();
  private press?: Press;
  private orbiting = false;

  constructor(
    private readonly stage: HTMLElement,
    private readonly play: Play,
    private readonly view: View,
    private readonly hooks: { shiftTap: string; onUse(): void },
  ) {
    stage.addEventListener("pointerdown", (event) => this.begin(event));
    stage.addEventListener("pointermove", (event) => this.move(event));
    stage.addEventListener("pointerup", (event) => this.end(event.pointerId, true));
    for (const lost of ["pointercancel", "lostpointercapture"] as const) {
      stage.addEventListener(lost, (event) => this.end(event.pointerId, false));
    }
    const dropAll = () => this.down.forEach((_, id) => this.end(id, false));
    addEventListener("blur", dropAll);
    document.addEventListener("visibilitychange", dropAll);
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /** Call it before each frame: a take gets at most one move a frame. */
  update(): void {
    if (this.press && performance.now() - this.press.since > SECOND_FINGER_MS) this.sendPress(this.press);
    if (this.press?.sent) this.sendMove(this.press);
  }

  private send(action: string, at: Place): void {
    const point = pointOn(this.stage, at.x, at.y);
    this.play.input(action, ...point.map((part) => clamp(part, -FARTHEST_POINT, FARTHEST_POINT)));
  }

  private sendPress(press: Press): void {
    if (press.sent) return;
    press.sent = true;
    this.send("press", press.from);
    this.hooks.onUse();
  }

  private sendMove(press: Press): void {
    if (press.to) this.send("move", press.to);
    press.to = undefined;
  }

  private letGo(): void {
    if (this.press?.sent) {
      this.sendMove(this.press);
      this.play.input("release");
    }
    this.press = undefined;
  }

  private begin(event: PointerEvent): void {
    const at = { x: event.clientX, y: event.clientY };
    this.down.set(event.pointerId, at);
    if (event.isTrusted) this.stage.setPointerCapture(event.pointerId);
    this.orbiting = this.down.size > 1 || event.button !== 0;
    if (this.orbiting) return this.letGo();
    if (event.shiftKey) return this.send(this.hooks.shiftTap, at);
    this.press = { id: event.pointerId, from: at, since: performance.now(), sent: false, dragging: false };
    if (event.pointerType !== "touch") this.sendPress(this.press);
  }

  private move(event: PointerEvent): void {
    if (!this.down.has(event.pointerId)) return;
    const at = { x: event.clientX, y: event.clientY };
    const before = this.hand();
    this.down.set(event.pointerId, at);
    if (this.orbiting) {
      const after = this.hand();
      const zoom = before.spread > 0 && after.spread > 0 ? after.spread / before.spread : 1;
      this.view.push((before.x - after.x) * DEGREES_PER_PIXEL, (after.y - before.y) * DEGREES_PER_PIXEL, zoom);
    } else if (this.press) {
      this.press.dragging ||= Math.hypot(at.x - this.press.from.x, at.y - this.press.from.y) > TAP_SLOP;
      if (this.press.dragging) this.press.to = at;
    }
  }

  private end(id: number, meant: boolean): void {
    if (!this.down.delete(id) || this.press?.id !== id) return;
    if (meant) this.sendPress(this.press);
    this.letGo();
  }

  /** The middle of the first two pointers, and the distance between them. */
  private hand(): Place & { spread: number } {
    const [a, b = a] = this.down.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    this.view.push(0, 0, Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL));
  }
}
