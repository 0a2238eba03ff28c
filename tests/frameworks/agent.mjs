// An agent on the openai package, with no word of audit in it. The SDK runs the tool loop, over streams.
import OpenAI from "openai";

const ship = {
  name: "ship",
  description: "Ship a parcel.",
  parameters: {
    type: "object",
    properties: { weight: { type: "number" }, unit: { type: "string", enum: ["kg", "jin"] } },
    required: ["weight", "unit"],
  },
  parse: JSON.parse,
  function: () => ({ shipped: true }),
};

const runner = new OpenAI().chat.completions.runTools({
  model: "qwen3.7-plus",
  stream: true,
  messages: [{ role: "user", content: process.argv[2] }],
  tools: [{ type: "function", function: ship }],
});
console.log(await runner.finalContent());
