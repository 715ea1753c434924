// Minifies each module of a folder where it is. Functions and classes keep their names, for the sake of stack traces.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { minifySync } from "rolldown/utils";

const options = { module: true, compress: { target: "es2022" }, mangle: { keepNames: true } };
const folder = process.argv[2];
for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"))) {
  const file = path.join(folder, name);
  const { code, errors } = minifySync(name, readFileSync(file, "utf8"), options);
  if (errors.length > 0) throw new AggregateError(errors, `${file} cannot be minified`);
  writeFileSync(file, code);
}
