// The suite imports fs.globSync, which came with Node.js 22, for a report that
// no server scenario uses. Where it is missing, this lets the import succeed.
import fs from "node:fs";

const shim = 'export * from "node:fs"; export { default } from "node:fs"; export const globSync = undefined;';

export function resolve(specifier, context, next) {
  if (specifier === "fs" && !fs.globSync && context.parentURL.includes("/conformance/dist/")) {
    return { url: `data:text/javascript,${encodeURIComponent(shim)}`, shortCircuit: true };
  }
  return next(specifier, context);
}
