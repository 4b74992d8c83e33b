// Mouse, pen and touch on the picture. One pointer acts on the toy; two fingers, or any other mouse button, orbit.
// A finger that holds something keeps it, whatever other fingers do.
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
  holding: boolean;
  /** Where it has moved to since the last frame. */
  to?: Place;
}

const placeOf = (event: MouseEvent): Place => ({ x: event.clientX, y: event.clientY });

export class Pointers {
  /** How many the toy has been sent. */
  presses = 0;
  private readonly down = new Map<number, Place>();
  private press?: Press;
  private hovering?: Place;

  constructor(
    private readonly stage: HTMLElement,
    private readonly play: Play,
    private readonly view: View,
    private readonly shiftTap?: string,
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
    stage.addEventListener("pointerleave", () => (this.hovering = undefined));
    stage.addEventListener("dblclick", (event) => this.isBackground(placeOf(event)) && view.reset());
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /** Call it before each frame: a take gets at most one move a frame. */
  update(): void {
    if (this.press && performance.now() - this.press.since > SECOND_FINGER_MS) this.sendPress(this.press);
    if (this.press?.sent) this.sendMove(this.press);
  }

  /** Call it now and then: things also move under a pointer that is still. */
  showCursor(): void {
    const grabbing = this.view.held || Boolean(this.press?.holding);
    this.stage.classList.toggle("grabbing", grabbing);
    this.stage.classList.toggle("grab", !grabbing && this.hovering !== undefined && this.touches(this.hovering));
  }

  private touches(at: Place): boolean {
    return this.play.engine.touches(...pointOn(this.stage, at.x, at.y));
  }

  private isBackground(at: Place): boolean {
    return Boolean(this.view.rules.byBackground) && !this.touches(at);
  }

  private send(action: string, at: Place): void {
    const point = pointOn(this.stage, at.x, at.y);
    this.play.input(action, ...point.map((part) => clamp(part, -FARTHEST_POINT, FARTHEST_POINT)));
  }

  private sendPress(press: Press): void {
    if (press.sent) return;
    press.sent = true;
    press.holding = this.touches(press.from);
    this.send("press", press.from);
    this.presses++;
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
    if (this.press?.holding && event.pointerId !== this.press.id) return;
    const at = placeOf(event);
    this.down.set(event.pointerId, at);
    if (event.isTrusted) this.stage.setPointerCapture(event.pointerId);
    this.view.held = this.down.size > 1 || event.button !== 0 || this.isBackground(at);
    if (this.view.held) return this.letGo();
    if (event.shiftKey && this.shiftTap) return this.send(this.shiftTap, at);
    this.press = {
      id: event.pointerId,
      from: at,
      since: performance.now(),
      sent: false,
      dragging: false,
      holding: false,
    };
    if (event.pointerType !== "touch") this.sendPress(this.press);
  }

  private move(event: PointerEvent): void {
    const at = (this.hovering = placeOf(event));
    if (!this.down.has(event.pointerId)) return;
    const before = this.hand();
    this.down.set(event.pointerId, at);
    if (this.view.held) {
      const after = this.hand();
      const zoom = before.spread > 0 && after.spread > 0 ? after.spread / before.spread : 1;
      this.view.push((before.x - after.x) * DEGREES_PER_PIXEL, (after.y - before.y) * DEGREES_PER_PIXEL, zoom);
    } else if (this.press) {
      this.press.dragging ||= Math.hypot(at.x - this.press.from.x, at.y - this.press.from.y) > TAP_SLOP;
      if (this.press.dragging) this.press.to = at;
    }
  }

  private end(id: number, meant: boolean): void {
    if (!this.down.delete(id)) return;
    if (!this.down.size) this.view.held = false;
    if (this.press?.id !== id) return;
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
