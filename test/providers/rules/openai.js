// From OpenAI's "Function calling", "Structured outputs", "Reasoning" and "Prompt caching", and its SDK's comments.
import { isBlank, listOf, sameMembers, valuesOf } from './common.js';

const marksIn = (holder) => valuesOf('prompt_cache_breakpoint', holder);
const versionOf = (model) => Number(/^gpt-(\d+(?:\.\d)?)/.exec(model)?.[1]);

function isClosed({ type, properties = {}, required = [], additionalProperties, items, anyOf = [] }) {
  if (type === 'object' && (additionalProperties !== false || !sameMembers(Object.keys(properties), required)))
    return false;
  return [...Object.values(properties), ...anyOf, ...(items ? [items] : [])].every(isClosed);
}

/** `schemasOf` lists a body's tools and its output format, each with `strict` and a schema. */
const sharedRules = (list, schemasOf) => ({
  'the body has a model and a message': ({ body }) => Boolean(body.model) && body[list].length > 0,

  'marks are taken from GPT-5.6': ({ model, body }) => versionOf(model) >= 5.6 || marksIn(body).length === 0,

  // The API would take more, but writes no more than these.
  'there are at most four marks': ({ body }) => marksIn(body).length <= 4,

  'a mark is on a block that is not blank': ({ body }) =>
    body[list].every(
      (item) =>
        !item.prompt_cache_breakpoint &&
        listOf(item.content ?? item.output).every(
          (block) => !block.prompt_cache_breakpoint || !isBlank(block.text ?? 'media'),
        ),
    ),

  'a strict schema is closed': ({ body }) =>
    schemasOf(body).every((holder) => !holder?.strict || isClosed(holder.schema ?? holder.parameters ?? {})),

  'tools are not empty, and their options need them': ({ body }) =>
    body.tools?.length > 0 || (body.tools ?? body.tool_choice ?? body.parallel_tool_calls) === undefined,

  'the first reasoning models take no sampling settings': ({ model, body }) =>
    !(/^o\d/.test(model) || versionOf(model) === 5) || (body.temperature ?? body.top_p) == null,
});

export const openai = {
  ...sharedRules('messages', (body) => [
    ...(body.tools ?? []).map((tool) => tool.function),
    body.response_format?.json_schema,
  ]),

  'a message has content or calls': ({ body }) =>
    body.messages.every(
      ({ content, tool_calls: calls }) => typeof content === 'string' || content?.length > 0 || calls?.length > 0,
    ),

  'the results of all calls follow them at once'({ body }) {
    let waiting = new Set();
    for (const { role, tool_call_id: id, tool_calls: calls = [] } of body.messages) {
      if (role === 'tool' ? !waiting.delete(id) : waiting.size > 0) return false;
      if (role !== 'tool') waiting = new Set(calls.map((call) => call.id));
    }
    return waiting.size === 0;
  },

  'only the user sends more than text': ({ body }) =>
    body.messages.every(
      ({ role, content }) =>
        role === 'user' || listOf(content).every(({ type }) => type === 'text' || type === 'refusal'),
    ),
};

const isFromModel = (item) => item?.role === 'assistant' || item?.type?.endsWith('_call') || item?.type === 'reasoning';

export const responses = {
  ...sharedRules('input', (body) => [...(body.tools ?? []), body.text?.format]),

  'each call has an output, and each output follows its call'({ body }) {
    const waiting = new Set();
    for (const { type, call_id: id } of body.input) {
      if (type === 'function_call') waiting.add(id);
      if (type === 'function_call_output' && !waiting.delete(id)) return false;
    }
    return waiting.size === 0;
  },

  'a reasoning item has the item that followed it': ({ body: { input } }) =>
    input.every(({ type }, index) => type !== 'reasoning' || isFromModel(input[index + 1])),

  'the assistant has output blocks, and the others input blocks': ({ body }) =>
    body.input.every(({ role, content, output }) =>
      [(role ? content : output) ?? []]
        .flat()
        .every(
          (block) =>
            typeof block === 'string' || (role === 'assistant' ? /^output_text|^refusal/ : /^input_/).test(block.type),
        ),
    ),

  "no mark is on the model's own items": ({ body }) => marksIn(body.input.filter(isFromModel)).length === 0,

  'there is no stop setting': ({ body }) => body.stop === undefined,
};
