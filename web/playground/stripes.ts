import type { Schemas } from '../api/types';
import type { Compiled } from './compile';

export const STRIPE_NAMES = {
  prompt: 'Prompt',
  block: 'Blocks',
  tag: 'Tags',
  phase: 'Phases',
  partial: 'Partials',
  slot: 'Slots',
  value: 'Values',
  chat: 'Examples',
  turn: 'Turn text',
  tools: 'Tools',
  history: 'History and framing',
} satisfies Record<Exclude<Schemas['SourceKind'], 'separator'> | 'tools' | 'history', string>;

export type Stripe = [kind: keyof typeof STRIPE_NAMES, tokens: number];

export function sum(stripes: readonly Stripe[]): number {
  return stripes.reduce((total, [, tokens]) => total + tokens, 0);
}

export function totalsOf(stripes: readonly Stripe[]): Stripe[] {
  return [...Map.groupBy(stripes, ([kind]) => kind)].map(([kind, own]) => [kind, sum(own)]);
}

function inPrompt({ explain }: Compiled): Stripe[] {
  const stripes: Stripe[] = [];
  for (const { source, tokens } of explain.segments) {
    if (source.kind === 'separator') continue;
    const last = stripes.at(-1);
    if (last?.[0] === source.kind) last[1] += tokens;
    else stripes.push([source.kind, tokens]);
  }
  return stripes;
}

/** In the order in which a provider reads them, so that a cache mark lies at the end of what it covers. */
export function stripesOf(compiled: Compiled): Stripe[] {
  const { explain, turn, inputTokens } = compiled;
  const prompt = inPrompt(compiled);
  const chat = explain.messages?.flatMap(({ kind, segments }) => (kind === 'chat' ? segments : [])) ?? [];
  const [examples, turnText]: [Stripe, Stripe] = [
    ['chat', chat.reduce((total, { tokens }) => total + tokens, 0)],
    ['turn', turn?.tokens ?? 0],
  ];
  const stripes = (): Stripe[] => {
    if (!inputTokens) return [...prompt, examples, turnText];
    // The model counts the prompt in its own way, so the pieces share out what it makes of the whole.
    const scale = inputTokens.prompt / (sum(prompt) || 1);
    const scaled = prompt.map(([kind, tokens]): Stripe => [kind, tokens * scale]);
    const history = inputTokens.messages - sum([examples, turnText]);
    return [['tools', inputTokens.tools], ...scaled, examples, ['history', history], turnText];
  };
  return stripes().filter(([, tokens]) => tokens > 0);
}
