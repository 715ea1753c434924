// The gallery: every preset, and any effect that is dropped on the page.

import { createWorld, type EffectSource, loadEffect, type LoadOptions } from "sparkloom";

import { effectAmong, filesOf } from "./dropped.js";
import { showInputs } from "./inputs.js";
import { byId, inputById, showProblems } from "./page.js";
import { listPresets, markPreset, type Preset } from "./presets.js";
import { Stage } from "./stage.js";

interface Choice {
  readonly source: EffectSource;
  readonly options?: LoadOptions;
  readonly file: File;
  readonly description: string;
}

/** Counts the choices, so that a slow load cannot take the place of a later one. */
let choices = 0;

async function show(stage: Stage, { source, options, file, description }: Choice): Promise<void> {
  const choice = ++choices;
  const [effect, text] = await Promise.all([loadEffect(source, options), file.text()]);
  if (choice !== choices) return effect.destroy();
  const reach = await stage.play(effect, text.includes('"per_distance"') && effect.duration === Infinity);
  showInputs(effect, reach, (name, value) => stage.setInput(name, value));
  showProblems(effect.warnings);
  byId("name").textContent = effect.name || file.name;
  byId("description").textContent = description;
  byId("hint").textContent = `Drag to ${effect.is3D ? "look around" : "move it"}. Scroll to zoom.`;
  const download = byId("download") as HTMLAnchorElement;
  URL.revokeObjectURL(download.href);
  Object.assign(download, { href: URL.createObjectURL(file), download: file.name });
  inputById("grid").checked = stage.hasGrid = text.includes('"distortion"');
}

function report(error: unknown): void {
  showProblems([error instanceof Error ? error.message : String(error)]);
}

function showPreset(stage: Stage, presets: readonly Preset[]): void {
  const { name, effect } = presets.find((preset) => `#${preset.name}` === location.hash) ?? presets[0]!;
  markPreset(name);
  const file = new File([JSON.stringify(effect, undefined, 2)], `${name}.json`);
  show(stage, { source: effect, file, description: effect.description ?? "" }).catch(report);
}

async function showFiles(stage: Stage, files: Promise<File[]> | File[]): Promise<void> {
  const { file, read } = await effectAmong(await files);
  await show(stage, { source: file.name, options: { read }, file, description: "From your own files." });
  markPreset(undefined);
  // Or the link to the last preset would do nothing.
  history.replaceState(null, "", location.pathname);
}

function connectControls(stage: Stage): void {
  const control = (id: string, apply: (input: HTMLInputElement) => void): void => {
    const input = inputById(id);
    input.addEventListener("input", () => apply(input));
    apply(input);
  };
  control("speed", (input) => (input.nextElementSibling!.textContent = String((stage.speed = input.valueAsNumber))));
  control("grid", ({ checked }) => (stage.hasGrid = checked));
  control(
    "background",
    ({ value }) => (stage.background = [1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16) / 255)),
  );
  byId("replay").addEventListener("click", () => stage.replay());

  const chooser = inputById("files");
  chooser.addEventListener("change", () => {
    showFiles(stage, [...(chooser.files ?? [])]).catch(report);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && event.dataTransfer) showFiles(stage, filesOf(event.dataTransfer)).catch(report);
    });
  }
}

async function main(): Promise<void> {
  const [world, response] = await Promise.all([createWorld(), fetch("presets.json")]);
  const presets = (await response.json()) as Preset[];
  const stage = new Stage(document.querySelector("canvas")!, world);
  listPresets(presets);
  connectControls(stage);
  addEventListener("hashchange", () => showPreset(stage, presets));
  showPreset(stage, presets);

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    stage.frame((now - last) / 1000);
    last = now;
    const count = world.particleCount;
    byId("count").textContent = `${count.toLocaleString("en")} ${count === 1 ? "particle" : "particles"}`;
  });
}

main().catch(report);
