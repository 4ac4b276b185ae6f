import { compile } from '../src/index.js';
import { inAnthropicFormat, upToLastReply, type AnthropicMessage, type Conversations } from './conversations.js';
import { ProviderCache, sizeOf, type Body } from './provider-cache.js';
import { printHeader, printRow } from './report.js';

const MODEL = 'claude-sonnet-4-5';
const LIMIT = 24_000;

export interface Bill {
  /** Shares of the list price. */
  readonly promptc: number;
  readonly byHand: number;
  /** The mean share of the limit that promptc used, in the calls that it cut. */
  readonly used: number;
}

const isTurn = ({ role, content }: AnthropicMessage): boolean => role === 'user' && content[0]?.type === 'text';
const tokensIn = (value: unknown): number => sizeOf(JSON.stringify(value));

/** The usual care: a marked system prompt, the live data after it, automatic caching, and as many turns as fit. */
function byHand(
  { policy, tools }: Conversations,
  history: readonly AnthropicMessage[],
  live: string,
  limit: number,
): Body {
  let over = history.reduce((sum, message) => sum + tokensIn(message), tokensIn(policy) + tokensIn(tools)) - limit;
  const lastTurn = history.findLastIndex(isTurn);
  const start = history.findIndex((message, index) => {
    const fits = over <= 0 && isTurn(message);
    over -= tokensIn(message);
    return fits || index === lastTurn;
  });
  const cache_control = { type: 'ephemeral' };
  const system = [
    { type: 'text', text: policy, cache_control },
    { type: 'text', text: live },
  ];
  return { tools, system, messages: history.slice(start), cache_control };
}

/** Makes each model call of each conversation both ways, with a line of live data that changes at each user turn. */
export function billOf(data: Conversations, conversations: readonly AnthropicMessage[][], limit?: number): Bill {
  const [ours, theirs] = [new ProviderCache(), new ProviderCache()];
  const fills: number[] = [];
  for (const [number, conversation] of conversations.entries()) {
    for (const [index, { role }] of conversation.entries()) {
      if (role !== 'assistant') continue;
      const messages = conversation.slice(0, index);
      const live = `Ticket ${number} has been open for ${messages.filter(isTurn).length} minutes.`;
      const { request, droppedMessages, inputTokens } = compile({
        model: MODEL,
        format: 'anthropic',
        prompt: data.policy,
        syntax: 'text',
        tools: data.tools,
        turn: '{{live}}',
        state: { live },
        messages,
        maxInputTokens: limit,
      });
      ours.charge(request as unknown as Body);
      theirs.charge(byHand(data, messages, live, limit ?? Infinity));
      if (droppedMessages && inputTokens && limit) fills.push(inputTokens.total / limit);
    }
  }
  const used = fills.reduce((sum, fill) => sum + fill, 0) / fills.length;
  return { promptc: ours.shareOfListPrice, byHand: theirs.shareOfListPrice, used };
}

/** A simulation: no provider is called. */
export function bill(data: Conversations): void {
  const each = data.conversations.map((messages, index) => inAnthropicFormat(upToLastReply(messages), `c${index}_`));
  printHeader('Simulated input bill', 'By hand', 'promptc', 'Less by', 'Limit used');
  for (const [name, { promptc, byHand: usual, used }] of Object.entries({
    [`${each.length} conversations, each alone`]: billOf(data, each),
    [`all as one, within ${LIMIT.toLocaleString('en')} tokens`]: billOf(data, [each.flat()], LIMIT),
  })) {
    printRow(
      name,
      usual.toFixed(2),
      promptc.toFixed(2),
      `${(usual / promptc).toFixed(1)}x`,
      used ? `${Math.round(used * 100)}%` : '',
    );
  }
}
