// What the playground can begin with.
import { FORMATS } from '../../src/compiler/formats/formats';
import { listDocuments } from '../api/documents';
import type { Format, Schemas } from '../api/types';
import { draftOf } from '../config/drafts';
import { pretty } from '../json';
import { changeInputs, playgroundInputs, type Inputs } from './inputs';

const PROMPT = `You are the support agent of an online bicycle shop.
Be brief, and never promise a date that you cannot check.

{{prompt-assistance}}`;

const STATE = { customer: { plan: 'plus' }, order: { id: 'B-1042', status: 'delayed' } };

const TEMPLATE: Schemas['PromptBody'] = {
  prompt: `${PROMPT}

The customer is on the {{customer.plan}} plan.
{{#if order}}
Their order {{order.id}} is {{order.status}}.
{{/if}}
{{slot.care}}`,
  phases: [
    { name: 'apology', when: { 'order.status': 'delayed' }, append: 'Apologize once for the delay.', priority: 1 },
    { name: 'no-order', when: { order: { exists: false } }, append: 'Ask for the order number first.' },
  ],
  workflow: {
    nodes: [
      { name: 'is-plus', type: 'branch', when: { 'customer.plan': 'plus' }, thenExit: 'plus', elseExit: 'basic' },
      { name: 'plus', type: 'instruction', outputName: 'care', instruction: 'You may offer free express shipping.' },
      { name: 'basic', type: 'instruction', outputName: 'care', instruction: 'You may offer a 5% voucher.' },
    ],
  },
};

const CALL: Schemas['PromptBody'] = {
  prompt: PROMPT,
  model: 'claude-sonnet-4-5',
  format: 'anthropic',
  maxInputTokens: 'auto',
  chat: [
    { role: 'user', content: 'Do you sell helmets?' },
    { role: 'assistant', content: '<answer>Yes, in all sizes.</answer>' },
  ],
  tools: [
    {
      name: 'find_order',
      description: 'Looks an order up by its id.',
      parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
    },
  ],
  turn: 'The order {{order.id}} is {{order.status}}.',
};

const CONVERSATION = [
  'Which frame size fits someone of 180 cm?',
  '<answer>A 56 cm frame, on most road bikes.</answer>',
  'Where is my order?',
];

/** Stands in for the demo app. It names no tag, since any may have been deleted. */
const WITHOUT_APP = pretty({
  features: {
    agentInstructionAssistance: {
      enabled: true,
      includeOutputFormattingRequirements: true,
      includeInstructionsForTags: true,
      completeExampleInstructionLine: true,
    },
  },
});

export const EXAMPLES = { template: TEMPLATE, call: CALL };
const BLANK: Inputs = { chatAppId: '', own: draftOf('prompt'), state: '', messages: '', other: '', reply: '' };

export type Start = keyof typeof EXAMPLES | 'blank';

function history(format: Format, texts: readonly string[]): string {
  return pretty(texts.map((text, at) => FORMATS[format].plainMessage(at % 2 ? 'assistant' : 'user', text)));
}

export async function inputsOf(start: Start): Promise<Inputs> {
  if (start === 'blank') return BLANK;
  const hasDemo = (await listDocuments('app', { q: 'demo' })).items.some((app) => app.chatAppId === 'demo');
  return {
    ...BLANK,
    ...(hasDemo ? { chatAppId: 'demo' } : { other: WITHOUT_APP }),
    own: draftOf('prompt', undefined, EXAMPLES[start]),
    state: pretty(STATE),
    messages: start === 'call' ? history('anthropic', CONVERSATION) : history('openai', CONVERSATION.slice(-1)),
  };
}

/** The example's own features would overrule those of the app that is picked, so they go. */
export function pickApp(chatAppId: string): void {
  changeInputs({ chatAppId, ...(playgroundInputs.get()?.other === WITHOUT_APP && { other: '' }) });
}
