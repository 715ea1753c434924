// Finding and making the page's elements.

export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

export function inputById(id: string): HTMLInputElement {
  return byId(id) as HTMLInputElement;
}

/** Text among the children stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows what is wrong, or with no lines hides it. */
export function showProblems(lines: readonly string[]): void {
  Object.assign(byId("problem"), { textContent: lines.join("\n"), hidden: lines.length === 0 });
}
