// The list of presets.

import { byId, inputById, make } from "./page.js";

/** What the page reads of an effect's file. */
export interface EffectFile {
  name?: string;
  description?: string;
  category?: string;
}

export interface Preset {
  name: string;
  effect: EffectFile;
}

/** Each is a link to its own address, so that it can be shared. */
export function listPresets(presets: readonly Preset[]): void {
  const categories = new Set(presets.map(({ effect }) => effect.category));
  const link = ({ name, effect }: Preset): HTMLElement =>
    make("a", { href: `#${name}`, title: effect.description ?? "" }, effect.name ?? name);
  const sections = [...categories].map((category) =>
    make(
      "section",
      {},
      make("h3", {}, category ?? "Other"),
      ...presets.filter(({ effect }) => effect.category === category).map(link),
    ),
  );
  byId("presets").replaceChildren(...sections);

  const search = inputById("search");
  search.addEventListener("input", () => {
    for (const section of sections) {
      const links = [...section.querySelectorAll("a")];
      for (const own of links) {
        own.hidden = !`${own.text} ${own.title} ${section.firstChild?.textContent}`
          .toLowerCase()
          .includes(search.value.trim().toLowerCase());
      }
      section.hidden = links.every(({ hidden }) => hidden);
    }
  });
}

export function markPreset(name: string | undefined): void {
  for (const link of byId("presets").querySelectorAll("a")) link.ariaCurrent = String(link.hash === `#${name}`);
}
