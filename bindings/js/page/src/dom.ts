// Making and finding elements. Text only ever becomes a text node, so no file can inject markup.

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  setChildren(element, children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setChildren(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.querySelector<E>(`#${id}`)!;
}

export function all<E extends HTMLElement = HTMLElement>(selector: string): E[] {
  return [...document.querySelectorAll<E>(selector)];
}

export function options(choices: (readonly [value: string | number, label: string])[]): HTMLElement[] {
  return choices.map(([value, label]) => html("option", { value }, label));
}

/** One of a palette's radio buttons, which shows only its picture. */
export function tool(group: string, value: string, name: string, picture: Child): HTMLElement {
  return html(
    "label",
    { title: name },
    html("input", { type: "radio", name: group, value, "aria-label": name }),
    picture,
  );
}

/** Draws a list anew. If the focus was in it, it goes to the item that `next` picks. */
export function redraw(list: HTMLElement, children: Child[], next: () => HTMLElement | null | undefined): void {
  const hadFocus = list.contains(document.activeElement);
  setChildren(list, children);
  if (hadFocus) next()?.focus({ preventScroll: true });
}

export function classes(names: Record<string, unknown>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(id: string, isEnabled: boolean): void {
  byId(id).ariaDisabled = String(!isEnabled);
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
