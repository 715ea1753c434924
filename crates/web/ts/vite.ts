// Hot reload under Vite's development server.

import type { Plugin } from "vite";

import { CHANGE_EVENT } from "./hot.js";

const CLIENT = "/@sparkloom/client";

/** A Vite plug-in: saving an effect, or a file that one uses, changes it in the running page. A build is left alone. */
export default function sparkloom(): Plugin {
  return {
    name: "sparkloom",
    apply: "serve",
    resolveId: (id) => (id === CLIENT ? id : undefined),
    load(id) {
      const event = JSON.stringify(CHANGE_EVENT);
      const client = `import.meta.hot.on(${event}, ({ name }) => dispatchEvent(new CustomEvent(${event}, { detail: name })));`;
      return id === CLIENT ? client : undefined;
    },
    transformIndexHtml: { order: "pre", handler: () => [{ tag: "script", attrs: { type: "module", src: CLIENT } }] },
    hotUpdate({ file, modules }) {
      // Only the page knows which files its effects use, and under which URLs.
      this.environment.hot.send(CHANGE_EVENT, { name: file.split("/").at(-1) });
      // The URL of an effect has not changed, so whatever imports that need not run again.
      return modules.filter(({ url }) => !/\.json\?url\b/.test(url));
    },
  };
}
