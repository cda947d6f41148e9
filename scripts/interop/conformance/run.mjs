// Starts the official conformance suite, on Node.js 20 too.
import { register } from "node:module";

register("./older-node.mjs", import.meta.url);
await import("@modelcontextprotocol/conformance/dist/index.js");
