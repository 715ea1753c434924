// `cargo xtask bench web`: the package beside other emitters, in Chromium.

import path from "node:path";

import { launch, open, serve } from "./browser.js";

const [browser, server] = [await launch(), await serve({ old: path.join(process.env.SPARKLOOM_WEB, "node_modules") })];
try {
  const { page, call, complaints } = await open(browser, server.url);
  // PixiJS 7 and its emitter are plain scripts.
  for (const file of ["pixi.js/dist/pixi.min.js", "@pixi/particle-emitter/dist/particle-emitter.min.js"])
    await page.addScriptTag({ url: `/old/${file}` });
  const results = await call("bench", "race");
  const perParticle = ({ milliseconds, particles }) => (1e6 * milliseconds) / particles;
  console.log(`Chromium ${browser.version()}\n\n| Contender | Particles | Time | Ratio |\n|---|--:|--:|--:|`);
  for (const result of results) {
    const ratio = perParticle(result) / perParticle(results[0]);
    console.log(
      `| ${result.name} | ${Math.round(result.particles)} | ${perParticle(result).toFixed(1)} ns | ${ratio.toFixed(2)}× |`,
    );
  }
  if (complaints.length > 0) throw new Error(complaints.join("\n"));
} finally {
  await browser.close();
  server.close();
}
