/** @internal The event by which the Vite plug-in tells the page of a changed file. Its `detail` is the file's name. */
export const CHANGE_EVENT = "sparkloom:change";
