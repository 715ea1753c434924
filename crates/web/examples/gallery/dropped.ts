// Effects from the visitor's own files.

import type { LoadOptions } from "sparkloom";

export interface Dropped {
  readonly file: File;
  readonly read: NonNullable<LoadOptions["read"]>;
}

/** Everything that was dropped, and all that is in any folders. */
export async function filesOf(transfer: DataTransfer): Promise<File[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  return entries.every((entry) => entry !== null)
    ? (await Promise.all(entries.map(filesIn))).flat()
    : [...transfer.files];
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, the last of which is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/** The effect among some files: the first that no other names. A page is not told their folders, so each goes by its name. */
export async function effectAmong(files: readonly File[]): Promise<Dropped> {
  const effects = files.filter(({ name }) => name.toLowerCase().endsWith(".json"));
  const texts = await Promise.all(effects.map((effect) => effect.text()));
  const isNested = (effect: File, own: number): boolean =>
    texts.some(
      (text, index) =>
        index !== own && [`"${effect.name}"`, `/${effect.name}"`].some((quoted) => text.includes(quoted)),
    );
  const file = effects.find((effect, index) => !isNested(effect, index)) ?? effects[0];
  if (!file) throw new Error("None of those files is an effect. An effect's name ends in .json.");
  return { file, read: (path) => files.find(({ name }) => name === path.split("/").at(-1))?.arrayBuffer() };
}
