// What a control shows and changes: one of the toy's settings, or something of the page's own.
import type { Panel } from "./engine";
import type { Parts } from "./parts";

export interface Value<Kind> {
  get(parts: Parts, panel: Panel): Kind;
  set(parts: Parts, to: Kind): void;
}

const SLOW_SPEED = 0.25;

export const numberSetting = (name: string): Value<number> => ({
  get: (_, panel) => Number(panel.settings[name]),
  set: ({ play }, to) => play.input("set", name, to),
});

export const switchSetting = (name: string): Value<boolean> => ({
  get: (_, panel) => panel.settings[name] === "on",
  set: ({ play }, on) => play.input("set", name, on ? "on" : "off"),
});

export const SLOW_MOTION: Value<boolean> = {
  get: (_, panel) => panel.speed < 1,
  set: ({ play }, on) => play.input("speed", on ? SLOW_SPEED : 1),
};
export const PAUSED: Value<boolean> = { get: ({ play }) => play.paused, set: ({ play }, on) => (play.paused = on) };
export const CINEMA: Value<boolean> = { get: ({ view }) => view.cinema, set: ({ view }, on) => (view.cinema = on) };
export const MUTED: Value<boolean> = {
  get: ({ speaker }) => speaker.muted,
  set: ({ speaker }, on) => (speaker.muted = on),
};
export const VOLUME: Value<number> = {
  get: ({ speaker }) => speaker.volume,
  set: ({ speaker }, to) => (speaker.volume = to),
};

export const flip = (parts: Parts, value: Value<boolean>) =>
  value.set(parts, !value.get(parts, parts.play.engine.panel()));
