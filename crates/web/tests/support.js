// What `cargo xtask web test` tells the tests.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const { SPARKLOOM_PROGRAM: PROGRAM, SPARKLOOM_CHECKOUT: CHECKOUT, SPARKLOOM_GALLERY: GALLERY } = process.env;
/** A folder whose `node_modules` has Phaser 3 and PixiJS 7. */
export const OLDER_ENGINES = process.env.SPARKLOOM_WEB;
export const PRESETS = path.join(CHECKOUT, "effects");
export const CONFORMANCE = path.join(CHECKOUT, "crates/render/conformance");

/** A folder that lasts as long as a test, with these files. Objects are written as JSON. */
export function folderWith(test, files, inside = tmpdir()) {
  const folder = mkdtempSync(path.join(inside, "sparkloom-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(
      path.join(folder, name),
      contents.constructor === Object ? JSON.stringify(contents, undefined, 2) : contents,
    );
  }
  return folder;
}
