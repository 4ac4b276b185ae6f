// What each family puts around the text of a call, in tokens. docs/estimates.md has the same figures for users, with
// their sources, and must change with this table.
import type { Model } from '../models/model.js';
import { factsOf, type Row } from '../models/rows.js';
import type { Notation } from './notations.js';
import type { Tokenizer } from './texts.js';

export interface Framing {
  readonly tokenizer: Tokenizer;
  /** Once for each call: the opening of the reply. */
  readonly reply: number;
  readonly message: number;
  /** Around the system text at the top. */
  readonly system: number;
  /** The user's message that is put ahead of a history which the assistant opens. */
  readonly missingOpening: number;

  /** How tools and the output schema are shown to the model. */
  readonly notation: Notation;
  /** The text that teaches the use of tools, where the model may choose and where it must call one. */
  readonly toolPrompt: readonly [free: number, forced: number];
  /** What Chat Completions adds to that. */
  readonly chatToolPrompt: number;
  /** Whether the tools open a system message in Chat Completions, which the system text then joins. */
  readonly toolsOpenSystem: boolean;
  readonly tool: number;
  /** For each of the provider's own tools: the first whose pattern matches its type. */
  readonly builtInTools: readonly (readonly [type: RegExp, tokens: number])[];
  /** Around the output schema. Undefined where the schema is not counted as input. */
  readonly outputSchema: number | undefined;

  readonly call: number;
  readonly argument: number;
  /** More for each call, where a message has several. */
  readonly parallelCall: number;
  readonly result: number;
  /** Whether a result repeats the name of its tool. */
  readonly namesResults: boolean;

  /** The text that thinking with a budget adds. */
  readonly thinkingPrompt: number;
  /** What OpenAI's pro mode adds. */
  readonly proMode: number;
  /** Whether the reasoning of earlier turns is read again. */
  readonly keepsReasoning: boolean;
  /** Encrypted content: the bytes that are not content, and the bytes that make a token. */
  readonly sealed: readonly [overhead: number, bytesPerToken: number];

  /** The most that an image counts. */
  readonly image: number;
  /** The same, by the level of detail that the caller asks for. */
  readonly imageByDetail: Readonly<Record<string, number>>;
  /** A smaller image counts by square cells, whose side is in pixels. Undefined where its size plays no part. */
  readonly imageCells: readonly [side: number, tokensPerCell: number, base: number] | undefined;
  readonly page: number;
}

const ANY = /(?:)/;

const PLAIN: Framing = {
  tokenizer: 'o200k_base',
  reply: 3,
  message: 4,
  system: 4,
  missingOpening: 0,
  notation: 'spacedJson',
  toolPrompt: [0, 0],
  chatToolPrompt: 0,
  toolsOpenSystem: false,
  tool: 4,
  builtInTools: [[ANY, 1000]],
  outputSchema: 4,
  call: 4,
  argument: 0,
  parallelCall: 0,
  result: 4,
  namesResults: false,
  thinkingPrompt: 0,
  proMode: 0,
  keepsReasoning: true,
  sealed: [0, 4],
  image: 1600,
  imageByDetail: {},
  imageCells: undefined,
  page: 3000,
};

const OPENAI: Partial<Framing> = {
  notation: 'typeScript',
  toolPrompt: [10, 10],
  chatToolPrompt: 5,
  toolsOpenSystem: true,
  tool: 0,
  outputSchema: 8,
  call: 3,
  parallelCall: 8,
  result: 2,
  namesResults: true,
  keepsReasoning: false,
  sealed: [650, 4],
  image: 1445,
  imageByDetail: { low: 85 },
  imageCells: [512, 170, 85],
};

const OPENAI_REASONING: Partial<Framing> = {
  ...OPENAI,
  reply: 2,
  toolPrompt: [16, 16],
  toolsOpenSystem: false,
  chatToolPrompt: 82,
  builtInTools: [[ANY, 4500]],
  call: 6,
  result: 4,
  proMode: 1530,
  image: 1275,
  imageByDetail: { low: 75 },
  imageCells: [512, 150, 75],
};

const ROWS: readonly Row<Framing>[] = [
  { family: 'gpt', from: 0, ...OPENAI },
  { family: 'gpt', from: 0, only: /gpt-(?:3|4(?![o.\d]))/, tokenizer: 'cl100k_base' },
  { family: 'gpt', from: 5, ...OPENAI_REASONING, image: 1190, imageByDetail: { low: 70 }, imageCells: [512, 140, 70] },
  { family: 'o', from: 0, ...OPENAI_REASONING },
  // These count an image in patches, where the others count tiles.
  { family: 'gpt', from: 4.1, only: /-mini|-nano/, image: 3800, imageByDetail: {}, imageCells: [32, 2.46, 0] },
  { family: 'o', from: 4, image: 3000, imageByDetail: {}, imageCells: [32, 1.72, 0] },
  { family: 'gpt', from: 5.2, image: 3000, imageByDetail: { original: 12_000 }, imageCells: [32, 1.2, 0] },
  { family: 'gpt', from: 5.5, image: 12_000, imageByDetail: { low: 3000, high: 3000 } },
  { family: 'gpt', from: 5.6, keepsReasoning: true, image: 36_000 },

  {
    family: 'claude',
    from: 0,
    tokenizer: 'claude',
    reply: 4,
    message: 3,
    system: 0,
    missingOpening: 12,
    toolPrompt: [346, 355],
    tool: 2,
    builtInTools: [
      [/^bash/, 245],
      [/^text_editor/, 700],
      [/^computer/, 1234],
      [ANY, 3000],
    ],
    outputSchema: 130,
    call: 20,
    argument: 11,
    parallelCall: 12,
    result: 18,
    thinkingPrompt: 29,
    keepsReasoning: false,
    sealed: [150, 4],
    image: 1568,
    imageCells: [28, 1, 0],
    page: 3800,
  },
  { family: 'claude', from: 3, only: /opus/, toolPrompt: [530, 281] },
  { family: 'claude', from: 3, only: /haiku/, toolPrompt: [264, 355] },
  { family: 'claude', from: 4, toolPrompt: [313, 315] },
  { family: 'claude', from: 4.5, toolPrompt: [496, 588] },
  { family: 'claude', from: 4.5, only: /opus/, keepsReasoning: true },
  { family: 'claude', from: 4.6, toolPrompt: [497, 589], keepsReasoning: true },
  {
    family: 'claude',
    from: 4.7,
    tokenizer: 'newClaude',
    reply: 6,
    message: 5,
    toolPrompt: [675, 804],
    outputSchema: 180,
    sealed: [150, 3],
    image: 4784,
    page: 5000,
  },
  { family: 'claude', from: 4.8, reply: 4, message: 2, toolPrompt: [290, 410] },
  { family: 'claude', from: 5, toolPrompt: [286, 406] },
  { family: 'claude', from: 5, only: /sonnet/, toolPrompt: [354, 474] },
  { family: 'claude', from: 5.5, toolPrompt: [286, 286] },
  { family: 'claude', from: 5.5, only: /haiku/, toolPrompt: [286, 406] },

  {
    family: 'gemini',
    from: 0,
    tokenizer: 'gemini',
    reply: 0,
    message: 0,
    system: 0,
    notation: 'withoutSchema',
    tool: 0,
    builtInTools: [[ANY, 200]],
    outputSchema: undefined,
    call: 0,
    result: 0,
    namesResults: true,
    image: 2064,
    imageCells: [384, 258, 0],
    page: 258,
  },
  { family: 'gemini', from: 2.5, message: 1, system: 1, notation: 'typeScript', tool: 11, call: 6, result: 6 },
  {
    family: 'gemini',
    from: 3,
    notation: 'declaration',
    tool: 0,
    image: 1120,
    imageCells: undefined,
    imageByDetail: { MEDIA_RESOLUTION_ULTRA_HIGH: 2240 },
    page: 560,
  },
];

export function framingOf(model: Model): Framing {
  return factsOf(model, PLAIN, ROWS);
}
