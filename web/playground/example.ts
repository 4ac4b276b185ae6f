import { DEFAULT_FORMAT, FORMATS } from '../../src/compiler/formats/formats';
import { listDocuments } from '../api/documents';
import type { Schemas } from '../api/types';
import { pretty } from '../json';
import { changeInputs, playgroundInputs, type Inputs } from './inputs';

const PROMPT = `You are the support agent of an online bicycle shop.
Be brief, and never promise a date that you cannot check.

{{prompt-assistance}}

The customer is on the {{customer.plan}} plan.
{{#if order}}
Their order {{order.id}} is {{order.status}}.
{{/if}}
{{slot.care}}`;

const STATE = { customer: { plan: 'plus' }, order: { id: 'B-1042', status: 'delayed' } };

const LOGIC: Pick<Schemas['CompileRequest'], 'phases' | 'workflow'> = {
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

function example(hasDemo: boolean): Inputs {
  return {
    chatAppId: hasDemo ? 'demo' : '',
    prompt: PROMPT,
    logic: pretty(LOGIC),
    state: pretty(STATE),
    messages: pretty([FORMATS[DEFAULT_FORMAT].plainMessage('user', 'Where is my order?')]),
    other: hasDemo ? '' : WITHOUT_APP,
    format: DEFAULT_FORMAT,
    cacheBreakpoint: false,
    reply: '',
  };
}

export async function loadExample(): Promise<void> {
  const { items } = await listDocuments('app', { q: 'demo' });
  if (!playgroundInputs.get()) playgroundInputs.set(example(items.some((app) => app.chatAppId === 'demo')));
}

/** The example's own features would overrule those of the app that is picked, so they go. */
export function pickApp(chatAppId: string): void {
  changeInputs({ chatAppId, ...(playgroundInputs.get()?.other === WITHOUT_APP && { other: '' }) });
}
