// What each model can do. docs/providers.md has the same facts for users, and must change with this table.
import type { Settings } from '../../../schemas/call.js';
import type { Host } from '../formats/message.js';
import type { Row } from './rows.js';

/** A list of hosts names those at which the fact holds. */
export interface Facts {
  /** It takes cache marks. */
  readonly marks: readonly Host[];
  /** Its marks can last an hour. */
  readonly longMarks: readonly Host[];
  readonly marksOnTextOnly: boolean;
  /** A shorter prefix is not cached. */
  readonly fewestCachedTokens: number;
  /** It takes a system message in mid-conversation. */
  readonly laterSystem: readonly Host[];
  /** It refuses a thinking block once anything ahead of it has changed. */
  readonly bindsThinking: readonly Host[];
  readonly refusedSettings: readonly (keyof Settings)[];
  /** The reply's room, where the caller sets no limit. */
  readonly replyTokens: number;
  /** The part of the window that input cannot have, however short the reply. */
  readonly reservedTokens: number;
  /** The model whose window stands in where the price list has none. */
  readonly like: string | undefined;
  /** Where the price list takes it for a larger model. */
  readonly largestWindow: number;
}

export const UNKNOWN: Facts = {
  marks: [],
  longMarks: [],
  marksOnTextOnly: false,
  fewestCachedTokens: 1024,
  laterSystem: [],
  bindsThinking: [],
  refusedSettings: [],
  replyTokens: 4096,
  reservedTokens: 0,
  like: undefined,
  largestWindow: Infinity,
};

/** A compile without `model` has only its format to go by. */
export const NOT_GIVEN: Facts = { ...UNKNOWN, marks: ['anthropic', 'bedrock'], laterSystem: ['openai'] };

const BOTH: Host[] = ['anthropic', 'bedrock'];
const SAMPLING: (keyof Settings)[] = ['temperature', 'topP'];

export const ROWS: readonly Row<Facts>[] = [
  // Anthropic's "Prompt caching", and the table of supported models in Bedrock's "Prompt caching".
  { family: 'claude', from: 3, marks: ['anthropic'], longMarks: ['anthropic'], like: 'claude-3-opus-latest' },
  { family: 'claude', from: 3, only: /haiku/, fewestCachedTokens: 2048 },
  { family: 'claude', from: 3.5, only: /haiku/, marks: BOTH },
  // The reply's room is below the length at which Anthropic's SDKs insist on streaming.
  { family: 'claude', from: 3.7, marks: BOTH, replyTokens: 8192 },
  { family: 'claude', from: 4.5, longMarks: BOTH, replyTokens: 16_384 },
  { family: 'claude', from: 4.5, only: /opus|haiku/, fewestCachedTokens: 4096 },
  // Anthropic's "Working with messages".
  { family: 'claude', from: 4.7, refusedSettings: SAMPLING, fewestCachedTokens: 2048, like: 'claude-opus-5-5' },
  { family: 'claude', from: 4.8, fewestCachedTokens: 1024 },
  // Anthropic's "Mid-conversation system messages". Bedrock takes them through InvokeModel, but not Converse.
  { family: 'claude', from: 4.8, only: /opus|fable|mythos/, laterSystem: ['anthropic'] },
  { family: 'claude', from: 5, only: /opus|fable|mythos/, fewestCachedTokens: 512 },
  // Anthropic's "Preserved thinking".
  { family: 'claude', from: 5.1, only: /fable|mythos/, bindsThinking: BOTH },
  { family: 'claude', from: 5.5, bindsThinking: BOTH, laterSystem: ['anthropic'], fewestCachedTokens: 512 },

  // Bedrock's "Prompt caching". Users report that a mark after a tool result is refused.
  { family: 'nova', from: 1, marks: ['bedrock'], marksOnTextOnly: true },
  { family: 'nova', from: 2, like: 'global.amazon.nova-2-lite-v1:0' },

  // OpenAI's model pages, and the settings that `@ai-sdk/openai` withholds.
  { family: 'gpt', from: 3.5, laterSystem: ['openai'] },
  { family: 'gpt', from: 4, only: /4o|4\.\d/, replyTokens: 16_384, like: 'gpt-4o' },
  { family: 'gpt', from: 5, reservedTokens: 128_000, refusedSettings: SAMPLING, replyTokens: 16_384, like: 'gpt-5' },
  { family: 'gpt', from: 5.1, refusedSettings: [] },
  // OpenAI's "Prompt caching".
  { family: 'gpt', from: 5.6, marks: ['openai'], like: 'gpt-6.1-sol' },
  { family: 'gpt', from: 6, refusedSettings: SAMPLING },
  { family: 'gpt', from: 5, only: /-chat/, largestWindow: 128_000, refusedSettings: [] },
  { family: 'o', from: 1, laterSystem: ['openai'], refusedSettings: SAMPLING, replyTokens: 32_768, like: 'o3' },

  // Google's model pages.
  { family: 'gemini', from: 1.5, replyTokens: 8192, like: 'gemini-2.5-flash' },
  { family: 'gemini', from: 2.5, replyTokens: 65_536 },
];
