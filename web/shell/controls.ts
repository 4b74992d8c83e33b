// The controls that a toy's page is put together from. Each binds its own key.
import { button, element, icon, mark, percent, write } from "./dom";
import type { State } from "./engine";
import { build, type Control, type Parts } from "./parts";
import { flip, type Value } from "./values";

export type Act = (parts: Parts) => void;

export interface Tool {
  /** As the `tool` action names it. */
  name: string;
  label: string;
  /** An SVG path in a box of 24, drawn as a stroke. */
  icon: string;
  hint: string;
  isChosen(state: State): boolean;
}

const keycap = (key: string) => element("kbd", { "aria-hidden": "true" }, key);

/** A button's attributes and its action, which the key, if there is one, also has. */
function keyed(parts: Parts, key: string | undefined, act: Act, attributes: Record<string, string>) {
  if (key) parts.keys.bind(key, () => act(parts));
  return [key ? { ...attributes, "aria-keyshortcuts": key } : attributes, () => act(parts)] as const;
}

export function send(line: string): Act {
  return ({ play }) => play.input(line);
}

export function group(name: string, ...controls: Control[]): Control {
  return (parts) => element("div", { class: name }, ...build(parts, controls));
}

export function shortcut(key: string, act: Act): Control {
  return (parts) => (parts.keys.bind(key, () => act(parts)), "");
}

export function command(label: string, act: Act, key?: string): Control {
  return (parts) => button(...keyed(parts, key, act, { class: "plain" }), label, key ? keycap(key) : "");
}

/** Their keys are 1, 2 and so on. */
export function tiles(tools: Tool[]): Control {
  const tile = (tool: Tool, key: string) => (parts: Parts) => {
    const choose = send(`tool ${tool.name}`);
    const made = button(...keyed(parts, key, choose, { class: "tile" }), icon(tool.icon), tool.label, keycap(key));
    parts.watch((state) => mark(made, "aria-pressed", tool.isChosen(state)));
    return made;
  };
  return group("tools", ...tools.map((tool, index) => tile(tool, String(index + 1))));
}

/** A button that stays down while its value is on. `words` are what it reads when off and when on. */
export function toggle(
  value: Value<boolean>,
  look: { name: string; label?: string; path?: string; words?: [string, string]; key?: string },
): Control {
  const { name, label, path, words, key } = look;
  return (parts) => {
    const named = label ? { "aria-label": label, title: key ? `${label} (${key})` : label } : undefined;
    const text = words && element("span");
    const act = keyed(parts, key, () => flip(parts, value), { class: name, ...named });
    const made = button(...act, path ? icon(path) : "", text ?? "");
    parts.watch((_, panel) => {
      const on = value.get(parts, panel);
      mark(made, "aria-pressed", on);
      if (text) write(text, words[Number(on)]);
    });
    return made;
  };
}

export function onOff(label: string, value: Value<boolean>, key?: string): Control {
  return (parts) => {
    const made = button(...keyed(parts, key, () => flip(parts, value), { class: "switch", role: "switch" }), label);
    parts.watch((_, panel) => mark(made, "aria-checked", value.get(parts, panel)));
    return made;
  };
}

/** By default it runs from 0 to 1 and reads as a percentage. */
export function slider(
  label: string,
  value: Value<number>,
  { note = "", range: [low, high] = [0, 1], format = percent } = {},
): Control {
  return (parts) => {
    const limits = { min: String(low), max: String(high), step: "0.01" };
    const input = element("input", { type: "range", ...limits, "aria-label": label });
    const figure = element("b");
    const show = (amount: number) => {
      input.valueAsNumber = amount;
      input.style.setProperty("--share", String((amount - low) / (high - low)));
      write(figure, format(amount));
    };
    input.addEventListener("input", () => {
      value.set(parts, input.valueAsNumber);
      show(input.valueAsNumber);
    });
    parts.watch((_, panel) => show(value.get(parts, panel)));
    const caption = element("div", { class: "caption" }, label, element("small", {}, note), figure);
    return element("div", { class: "slider" }, caption, input);
  };
}

/** `swatches` has the colours of each of the setting's words, from the bottom up. */
export function pills(label: string, setting: string, swatches: Record<string, string[]>): Control {
  return ({ play, watch }) => {
    const buttons = Object.entries(swatches).map(([word, colours]) => {
      const dot = element("i", { style: `background: linear-gradient(0deg, ${colours.join()})` });
      const made = button({}, () => play.input("set", setting, word), dot, word[0].toUpperCase() + word.slice(1));
      watch((_, panel) => mark(made, "aria-pressed", panel.settings[setting] === word));
      return made;
    });
    const row = element("div", { class: "pills", role: "group", "aria-label": label }, ...buttons);
    return element("div", {}, element("div", { class: "caption" }, label), row);
  };
}
