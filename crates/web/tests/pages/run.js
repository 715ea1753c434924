// Runs the checks of one engine.

export async function names(engine) {
  return Object.keys((await import(`./${engine}-checks.js`)).checks);
}

export async function run(engine, name, variant) {
  await (await import(`./${engine}-checks.js`)).checks[name](variant);
}
