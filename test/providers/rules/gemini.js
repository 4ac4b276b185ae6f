// From Google's "Function calling" and "Thought signatures", and the API's INVALID_ARGUMENT messages.
import { sameMembers } from './common.js';

const FIELDS = [
  'contents',
  'systemInstruction',
  'tools',
  'toolConfig',
  'generationConfig',
  'safetySettings',
  'cachedContent',
];

const namesOf = (content, kind) => (content?.parts ?? []).flatMap((part) => part[kind]?.name ?? []);

export const gemini = {
  'the body has contents, and no unknown field': ({ body }) =>
    body.contents.length > 0 && Object.keys(body).every((field) => FIELDS.includes(field)),

  'the roles are user and model': ({ body }) => body.contents.every(({ role }) => role === 'user' || role === 'model'),

  'no content is empty, and no text of the user': ({ body }) =>
    body.contents.every(
      ({ role, parts }) => parts.length > 0 && (role === 'model' || parts.every(({ text }) => text !== '')),
    ),

  'a call follows the user or a response': ({ body: { contents } }) =>
    contents.every(
      (content, index) => namesOf(content, 'functionCall').length === 0 || contents[index - 1]?.role === 'user',
    ),

  'calls and responses pair up in neighbouring contents': ({ body: { contents } }) =>
    [...contents, undefined].every((content, index) =>
      sameMembers(namesOf(contents[index - 1], 'functionCall'), namesOf(content, 'functionResponse')),
    ),

  'no text stands beside a response': ({ body }) =>
    body.contents.every(
      ({ parts }) => !parts.some((part) => part.functionResponse) || !parts.some((part) => part.text),
    ),

  'from Gemini 3, the first call of each step in the current turn is signed'({ model, body: { contents } }) {
    const start = contents.findLastIndex(
      ({ role, parts }) => role === 'user' && parts.some((part) => !part.functionResponse),
    );
    const firstCalls = contents.slice(start + 1).flatMap(({ parts }) => parts.find((part) => part.functionCall) ?? []);
    return !/gemini-[3-9]/.test(model) || firstCalls.every((part) => part.thoughtSignature);
  },

  'a function calling mode needs functions': ({ body }) =>
    !body.toolConfig?.functionCallingConfig || (body.tools ?? []).some((tool) => tool.functionDeclarations?.length > 0),

  'an output schema needs the JSON type': ({ body: { generationConfig: config } }) =>
    !config?.responseJsonSchema || config.responseMimeType === 'application/json',
};
