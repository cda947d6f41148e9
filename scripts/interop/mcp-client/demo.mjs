// Plays the demo's steps with the official TypeScript client.
// Usage: node demo.mjs STEPS SITE (BINARY | URL)
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [stepsFile, site, server] = process.argv.slice(2);
const steps = JSON.parse(readFileSync(stepsFile, "utf8").replaceAll("{site}", site));

const client = new Client({ name: "interop", version: "1" });
client.onerror = (error) => {
  // Anything but the protocol on standard output ends up here.
  if (error.name === "SyntaxError" || error.name === "ZodError") throw error;
};
await client.connect(
  server.startsWith("http")
    ? new StreamableHTTPClientTransport(new URL(server))
    : new StdioClientTransport({ command: server, args: ["serve"], env: process.env }),
);
assert.match(client.getInstructions(), /verdict/);
const { tools } = await client.listTools();
assert.equal(tools.find((tool) => tool.name === "read").annotations.readOnlyHint, true);

for (const step of steps) {
  await fetch(`${site}/_received`, { method: "DELETE" });
  const { content } = await client.callTool({ name: step.tool, arguments: step.args });
  const { text } = content[0];
  console.log(`> ${step.tool}\n${text}`);
  assert.match(text, new RegExp(`^${step.verdict}`, "m"));
  assert.ok(text.includes(step.mentions ?? ""));
  if (step.received) {
    const record = await (await fetch(`${site}/_received`)).json();
    const writes = record.filter(({ method }) => method === "POST").map(({ path, form, status }) => ({ path, form, status }));
    assert.deepEqual(writes, [step.received]);
  }
}
await client.close();
console.log(`${steps.length} steps passed`);
