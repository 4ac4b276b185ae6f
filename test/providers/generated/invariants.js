// What holds for the compile of any history. Each throws where it does not.
import assert from 'node:assert/strict';
import { compile } from '../../../src/index.ts';
import { AUTHORED } from '../calls.js';
import { callersBlocks } from './callers-blocks.js';

const totalOf = (request) => compile(request).inputTokens.total;
const keptFrom = ({ request: { messages }, leading }, at) => [...messages.slice(0, leading), ...messages.slice(at)];

/** Compiles with a limit that leaves `share` of what the older turns need, and gives the answer if all is well. */
export function compileChecked(generated, share) {
  const { request, starts, leading } = generated;
  const before = structuredClone(request);
  const { total: whole, tools: inTools } = compile(request).inputTokens;
  // The last turn alone may need no tools where the whole history does, so the limit stays clear of that edge.
  const { inputTokens: alone } = compile({ ...request, messages: keptFrom(generated, starts.at(-1)) });
  const least = Math.ceil(1.05 * (alone.total - alone.tools)) + inTools;
  const limit = Math.ceil(least + share * Math.max(whole - least, 0));
  const answer = compile({ ...request, maxInputTokens: limit });
  assert.deepEqual(request, before, 'the request is left as it was');

  const { total, prompt, tools, messages } = answer.inputTokens;
  assert.ok(total <= limit, 'the call is within its limit');
  assert.equal(prompt + tools + messages, total, 'the parts add up');

  const { droppedMessages, request: body } = answer;
  const cut = leading + droppedMessages;
  assert.equal(droppedMessages > 0, whole > limit, 'messages go only when they must');
  assert.ok(droppedMessages === 0 || starts.includes(cut), 'the cut is at the start of a turn');
  const sent = body.messages ?? body.input ?? body.contents;
  assert.deepEqual(callersBlocks(sent), callersBlocks(keptFrom(generated, cut)));

  const turnTexts = (holder) => JSON.stringify(holder).split(`${AUTHORED} turn text`).length - 1;
  assert.equal(turnTexts(sent), request.turn ? 1 : 0, 'turn text is among the messages, once');
  return answer;
}

/** Compiles the history as it stood at each of its turns, with room for about a third of it. */
export function checkSteadyCut({ request, starts, leading }) {
  const upTo = (start) => ({ ...request, messages: request.messages.slice(0, start + 1) });
  const [first, whole] = [starts[0], starts.at(-1)].map((start) => totalOf(upTo(start)));
  const limit = Math.ceil(first + Math.max((whole - first) / 3, 400));
  let [cut, moves] = [0, 0];
  for (const start of starts) {
    const grown = upTo(start);
    const { droppedMessages } = compile({ ...grown, maxInputTokens: limit });
    if (droppedMessages === cut) continue;
    assert.ok(droppedMessages > cut, 'the cut never moves back');
    const atOldCut = totalOf({ ...grown, messages: keptFrom({ request: grown, leading }, leading + cut) });
    assert.ok(atOldCut > limit, 'the cut moves only when it must');
    [cut, moves] = [droppedMessages, moves + 1];
  }
  // A move frees less than a quarter of the limit only where the prompt and the tools take much of it.
  const leastStep = Math.min(limit, limit - first) / 4;
  assert.ok(moves <= Math.max(whole - limit, 0) / leastStep + 1, 'each move frees about a quarter');
}
