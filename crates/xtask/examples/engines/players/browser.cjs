// node browser.cjs PACKAGES ENGINE: runs film.js in Chromium. Every request is answered from this
// folder, so no port is opened and nothing is fetched.

const fs = require("node:fs");
const path = require("node:path");

const [packages, engine] = process.argv.slice(2);
const inPackages = (file) => path.join(packages, "node_modules", file);
const scripts = {
  phaser3: ["phaser/dist/phaser.min.js"],
  phaser4: ["phaser4/dist/phaser.min.js"],
  pixi: ["pixi.js/dist/pixi.min.js", "@pixi/particle-emitter/dist/particle-emitter.min.js"],
};
const flags = "disable-gpu enable-unsafe-swiftshader disable-quic no-first-run disable-background-networking disable-component-update disable-sync";

async function main() {
  const browser = await require(inPackages("playwright-core")).chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: flags.split(" ").map((flag) => `--${flag}`),
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.route("**/*", (route) => {
      const file = path.join(".", decodeURIComponent(new URL(route.request().url()).pathname));
      if (file === "./") return route.fulfill({ contentType: "text/html", body: "<!doctype html><body>" });
      return route.fulfill(fs.existsSync(file) ? { path: file } : { status: 404 });
    });
    await page.exposeFunction("save", (name, url) => fs.writeFileSync(`${name}.png`, url.split(",")[1], "base64"));
    await page.goto("http://localhost/");
    for (const script of scripts[engine]) await page.addScriptTag({ path: inPackages(script) });
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await Promise.race([failure, page.evaluate(async () => (await import("./film.js")).film())]);
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
