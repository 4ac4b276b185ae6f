// A fixed set of requests that between them use every field of a whole call.
import { PLACEMENTS } from '../compiler/histories.js';
import { CHATS, CLOSED_SCHEMA, MODELS, OPEN_SCHEMA } from './calls.js';
import { requestOf } from './generated/requests.js';

const step = { thinking: 'signed', speaks: true, calls: 2, result: 'text' };
const SCRIPT = {
  lives: ['1h'],
  turns: [
    {
      words: 1,
      image: true,
      marked: true,
      system: 'lasting',
      steps: [{ ...step, result: 'image', serverTool: 'deferred' }],
      reply: { words: 1, thinking: 'signed' },
    },
    { words: 1, steps: [step] },
  ],
};

const VARIANTS = [
  { outputSchema: CLOSED_SCHEMA, settings: { temperature: 0.5, maxOutputTokens: 500, stop: ['END'] }, cacheTtl: '1h' },
  { outputSchema: OPEN_SCHEMA, settings: { topP: 0.5 }, options: 'toolChoice' },
  { toolsEnabled: [], options: 'toolChoice' },
  { toolsEnabled: ['stock'], options: 'markedTool', prompt: '' },
];

/** Each variant for each model, with the chats and the placements in turn. */
export function wholeCalls(format, api) {
  const chats = Object.keys(CHATS);
  return MODELS[api].flatMap((model, offset) =>
    VARIANTS.map((variant, index) => {
      const chat = chats[(offset * VARIANTS.length + index) % chats.length];
      const placement = PLACEMENTS[(offset + index) % PLACEMENTS.length];
      const choices = { prompt: 'Rules 図.\nIt is {{now}}.', model, chat, placement, ...variant };
      const { request } = requestOf({ format, api }, SCRIPT, choices);
      if (format === 'responses') delete request.settings?.stop;
      return request;
    }),
  );
}
