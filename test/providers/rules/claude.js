// What holds for Claude at Anthropic and on Bedrock alike.
import { createHash } from 'node:crypto';
import { comeFirst } from './common.js';

export const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

/** Whether the model is a Claude of that version or later, and of one of those lines if any are named. */
export function isClaudeFrom(model, version, ...lines) {
  const [, line, major, minor = 0] = /claude-([a-z]+)-(\d)(?:-(\d)(?!\d))?/.exec(model) ?? [];
  return Number(`${major}.${minor}`) >= version && (lines.length === 0 || lines.includes(line));
}

export const bindsThinking = (model) => isClaudeFrom(model, 5.5) || isClaudeFrom(model, 5.1, 'fable', 'mythos');

export const takesLaterSystem = (model) =>
  isClaudeFrom(model, 5.5) || isClaudeFrom(model, 4.8, 'opus', 'fable', 'mythos');

/**
 * Anthropic's "Preserved thinking": a signature covers the tools, the system text and the earlier messages, but not
 * their marks. `view` is `{tools, system, messages: [{role, blocks}]}`, and `end` is the index of the signed message.
 */
export function signatureFor({ tools, system, messages }, end = messages.length) {
  const withoutMarks = (key, value) =>
    key === 'cache_control' ? undefined : Array.isArray(value) ? value.filter((each) => !each?.cachePoint) : value;
  return createHash('sha256')
    .update(JSON.stringify([tools, system, messages.slice(0, end)], withoutMarks))
    .digest('base64');
}

/** `read` gives a call's `{marks, thinking, betas, sampling, replyLimit, view}`, and `signatureOf` a block's. */
export const claudeRules = (read, signatureOf) => ({
  'there are at most four marks': (call) => read(call).marks.length <= 4,

  'a 1h mark never follows a shorter one': (call) => comeFirst(read(call).marks, ({ ttl }) => ttl === '1h'),

  'Claude takes no sampling settings from 4.7': (call) =>
    !isClaudeFrom(call.model, 4.7) || read(call).sampling.every((value) => value == null),

  'the reply has room for the thinking budget'(call) {
    const { thinking, replyLimit = Infinity } = read(call);
    return (thinking?.budget_tokens ?? 0) < replyLimit;
  },

  'block_binding needs its beta, and thinking that is on'(call) {
    const { thinking, betas } = read(call);
    return (
      !thinking?.block_binding || (betas.includes(BINDING_BETA) && ['adaptive', 'enabled'].includes(thinking.type))
    );
  },

  'thinking is bound to all that came before it'(call) {
    const { thinking, view } = read(call);
    if (!bindsThinking(call.model) || thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block') return true;
    return view.messages.every(({ blocks }, index) =>
      blocks.map(signatureOf).every((signature) => !signature || signature === signatureFor(view, index)),
    );
  },
});
