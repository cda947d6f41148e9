// Completes a form and checks quotes with the official JavaScript A2A client.
// Usage: node form.mjs AGENT SITE
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { Role, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

const [agent, site] = process.argv.slice(2);
const client = await new ClientFactory().createFromUrl(agent);

async function send(task, value, state) {
  const reply = await client.sendMessage({
    message: {
      messageId: randomUUID(), role: Role.ROLE_USER, taskId: task?.id, contextId: task?.contextId,
      parts: [{ content: { $case: "data", value } }],
    },
  });
  assert.equal(reply.status.state, state, JSON.stringify(reply));
  return reply;
}
const data = ({ parts }) => parts.find(({ content }) => content.$case === "data").content.value;
const waits = TaskState.TASK_STATE_INPUT_REQUIRED;

let task = await send(undefined, { skill: "fill_form", url: `${site}/forms/signup`, values: { Username: "ada" } }, waits);
assert.deepEqual(data(task.status.message).missing, ["Email"]);
task = await send(task, { values: { Email: "grace@example.com" } }, waits);
assert.equal(data(task.status.message).needs, "confirmation");
task = await send(task, { confirm: true }, waits);
assert.equal(data(task.status.message).verdict, "NOT ACCEPTED");
task = await send(task, { values: { Username: "grace" } }, waits);
task = await send(task, { confirm: true }, TaskState.TASK_STATE_COMPLETED);
assert.equal(data(task.artifacts[0]).verdict, "ACCEPTED");

const url = `${site}/research/tidal`;
const quotes = [{ url, quote: "generated 61.4 gigawatt-hours" }, { url, quote: "generated 95 gigawatt-hours" }];
task = await send(undefined, { skill: "check_quotes", quotes }, TaskState.TASK_STATE_COMPLETED);
assert.deepEqual(data(task.artifacts[0]).quotes.map(({ verdict }) => verdict), ["VERIFIED", "NOT VERIFIED"]);
