// Builds elements. Strings always become text, never markup.
type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(attributes: Record<string, string>, act: (event: MouseEvent) => void, ...children: Child[]) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", (event) => {
    // After a pointer's click, Space should pause rather than press this again.
    if (event.detail > 0) made.blur();
    act(event);
  });
  return made;
}

export function drawing(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** A stroked path in a box of 24. */
export const icon = (path: string) =>
  drawing("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, drawing("path", { d: path }));

/** Leaves equal text alone, which spares a layout and keeps screen readers quiet. */
export function write(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function mark(node: Element, state: string, on: boolean): void {
  if (node.getAttribute(state) !== String(on)) node.setAttribute(state, String(on));
}

export const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);

export const percent = (share: number) => `${Math.round(share * 100)}%`;
