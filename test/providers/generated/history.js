import { isClaudeFrom, takesLaterSystem } from '../rules/claude.js';
import { aiSdkWriter } from './write-ai-sdk.js';
import { WRITERS } from './write-native.js';

/** What the caller may put in a history for this model. */
function abilitiesOf(api, model) {
  const isOpenAi = api === 'openai' || api === 'responses';
  const isClaude = model.includes('claude');
  return {
    marks: isClaude || model === 'gpt-5.6',
    longMarks: api === 'anthropic' || isClaudeFrom(model, 4.5),
    thinks: api === 'bedrock' ? isClaude : api !== 'openai',
    laterSystem: isOpenAi || (api === 'anthropic' && takesLaterSystem(model)),
  };
}

/**
 * A valid history that ends where the model is to speak. `starts` has the index of each turn, `leading` counts the
 * system messages ahead of the first, and `lastLife` is that of the last mark.
 */
export function historyOf({ opening, turns, lives }, { format, api, model }) {
  const can = abilitiesOf(api, model);
  const write = format === 'ai-sdk' ? aiSdkWriter(api) : WRITERS[format];
  const unused = can.marks ? lives.map((life) => (can.longMarks ? life : '5m')) : [];
  const [messages, starts] = [[], []];
  let [serial, lastLife, deferred] = [0];

  const text = (words) => `Text ${serial++}:${' parcel'.repeat(words)}.`;
  const mark = (wanted) => (wanted && unused.length > 0 ? (lastLife = unused.shift()) : undefined);
  const user = (said) => starts.push(messages.push(write.user(said)) - 1);
  function assistant({ thinking, serverTool, ...said }) {
    const [id, answers] = [serial++, deferred];
    deferred = serverTool === 'deferred' && api === 'anthropic' ? id : undefined;
    messages.push(...write.assistant({ ...said, id, thinking: can.thinks && thinking, serverTool, answers }));
  }

  if (opening === 'system' && write.takesLeadingSystem) messages.push(write.system(text(3)));
  const leading = messages.length;
  if (opening === 'compaction' && write.compaction) messages.push(write.compaction(text(9)));

  for (const [index, { words, image, marked, system, steps, reply }] of turns.entries()) {
    user({ text: text(words), image, mark: mark(marked) });
    if (system && can.laterSystem) messages.push(write.system(text(3), system === 'cleared'));
    for (const { calls: count, speaks, result, userInterrupts, marked, ...step } of steps) {
      const calls = ['orders', 'stock', 'orders'].slice(0, count).map((name) => ({ id: `call_${serial++}`, name }));
      assistant({ ...step, calls, text: speaks ? text(4) : undefined });
      const aside = userInterrupts && deferred === undefined ? text(4) : undefined;
      const output = result === 'empty' ? '' : text(8);
      messages.push(
        ...write.results({ calls, text: output, image: result === 'image', mark: mark(marked && output), aside }),
      );
      if (aside && !write.joinsResults) user({ text: aside });
    }
    if (index < turns.length - 1) assistant({ ...reply, calls: [], text: text(reply.words) });
  }
  return { messages, starts, leading, lastLife };
}
