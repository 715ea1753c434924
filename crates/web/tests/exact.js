// node exact.js HOST: draws each picture of plan.txt in the working folder, for `cargo xtask engines`.
// That task's exact/host.rs describes the files.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { launch, open, serve } from "./browser.js";

const host = process.argv[2];
const [browser, server] = [await launch(), await serve({ run: process.cwd() })];
try {
  const { call, complaints } = await open(browser, server.url);
  let shortfall;
  for (const line of readFileSync("plan.txt", "utf8").trim().split("\n")) {
    const [stem, file, ...numbers] = line.split(" ");
    const [seed, seconds, side, is3D, ...camera] = numbers.map(Number);
    const shot = { stem, file, seed, seconds, side, is3D: is3D === 1, camera, hasGround: existsSync(`${stem}.depth`) };
    writeFileSync(`${stem}.picture`, await call("exact", "draw", host, shot), "base64");
    // It is said once, and holds for every picture.
    if (host === "phaser-webgl1") writeFileSync(`${stem}.shortfall`, (shortfall ??= complaints.shift()));
    if (complaints.length > 0) throw new Error(`${file}: ${complaints.join("\n")}`);
  }
} finally {
  await browser.close();
  server.close();
}
