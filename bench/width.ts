import type { CompileRequest } from '../schemas/compile-request.js';
import { compile, configurationOf } from '../src/index.js';
import { inAnthropicFormat } from './conversations.js';
import type { Corpus } from './corpus.js';
import { requestsOf, storeOf } from './fixtures.js';
import { longHistory } from './histories.js';
import { Prose } from './prose.js';
import { interleaved, printHeader, printRow, rate, SCALES } from './report.js';
import { withRig } from './rig.js';
import { STATE, templateOf, WORKLOADS } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

const PROMPTS = 60;
const store = storeOf(200, 100);

interface Feature {
  readonly path?: string;
  readonly requestOf: (prompt: string, scale: number, index: number) => object;
}

function features(corpus: Corpus): Record<string, Feature> {
  const prose = new Prose(4);
  const config = configurationOf(store);
  const { template } = WORKLOADS;
  const phasesOf = (count: number): object[] =>
    Array.from({ length: count }, (_, index) => ({
      name: `p${index}`,
      when: { holderPlan: index % 2 ? 'Premium' : 'Basic' },
      append: prose.text(300),
    }));
  const nodesOf = (count: number): object[] => [
    { name: 'route', type: 'branch', when: { holderPlan: 'Premium' }, thenExit: 'n0', elseExit: `n${count}` },
    ...Array.from({ length: count }, (_, index) => ({
      name: `n${index}`,
      type: 'instruction',
      instruction: prose.text(200),
      defaultExit: `n${index + 1}`,
    })),
    { name: `n${count}`, type: 'generate', template: '{{#instructions}}{{text}}\n{{/instructions}}' },
  ];
  const wholeCall = (prompt: string, length: number): CompileRequest => ({
    ...template(prompt),
    model: 'claude-sonnet-4-5',
    format: 'anthropic',
    tools: corpus.tools,
    turn: 'The plan is {{holderPlan}}.',
    messages: inAnthropicFormat(longHistory(corpus, length), ''),
  });
  return {
    raw: { requestOf: WORKLOADS.raw },
    template: { requestOf: template },
    new: { requestOf: WORKLOADS.new },
    'promptRef, by label': {
      requestOf: (_, scale, index) => ({ promptRef: { name: `p${scale}-${index}`, label: 'live' }, state: STATE }),
    },
    'promptRef, by version': {
      requestOf: (_, scale, index) => ({ promptRef: { name: `p${scale}-${index}`, version: 1 }, state: STATE }),
    },
    '6 phases': { requestOf: (prompt, scale) => ({ ...template(prompt), phases: phasesOf(6 * scale) }) },
    'workflow, 5 slots': {
      requestOf: (prompt, scale) => ({ ...template(prompt), workflow: { nodes: nodesOf(5 * scale) } }),
    },
    'whole call, 50 messages': { requestOf: (prompt, scale) => wholeCall(prompt, 50 * scale) },
    'whole call, half of it cut': {
      requestOf(prompt, scale) {
        const request = wholeCall(prompt, 50 * scale);
        const { total = 0, messages = 0 } = compile(request, config).inputTokens ?? {};
        // The app's blocks come on top.
        return { ...request, maxInputTokens: total + 2000 - Math.round(messages / 2) };
      },
    },
    explain: { requestOf: (prompt) => ({ ...template(prompt), explain: true }) },
    'budget, 3 or 4 tags dropped': {
      requestOf(prompt, _scale, index) {
        const request = { ...template(prompt), chatAppId: `app${index}` };
        return { ...request, maxTokens: compile(request, config).tokens - 350 };
      },
    },
    lint: { path: '/v1/lint', requestOf: template },
    verify: {
      path: '/v1/verify',
      requestOf: (prompt, _scale, index) => {
        const tag = store.apps[index]?.features?.tags?.tagsEnabled?.[0]?.tag;
        return {
          chatAppId: `app${index}`,
          reply: `<answer>${prompt.replaceAll('\n\n##', `<${tag}>{"id":1}</${tag}>$&`)}</answer>`,
        };
      },
    },
  };
}

/** Each feature over HTTP, at the usual size and at ten times it. */
export function width(corpus: Corpus): Promise<void> {
  return withRig(async (rig) => {
    const prompts = SCALES.flatMap((scale) =>
      corpus.prompts(PROMPTS, scale).map((text, index) => ({ name: `p${scale}-${index}`, prompt: templateOf(text) })),
    );
    await rig.service.ok('POST', '/v1/config/apply', { ...store, prompts });
    await Promise.all(
      prompts.map(({ name }) => rig.service.ok('PUT', `/v1/prompts/${name}/labels/live`, { version: 1 })),
    );
    // Version 1 is then one that only the history holds.
    await rig.service.ok('POST', '/v1/config/apply', {
      prompts: prompts.map((prompt) => ({ ...prompt, description: 'Draft' })),
    });

    // The first feature should not be the one that pays for a cold process.
    await wrk(rig, bodiesFile(requestsOf(corpus.prompts().map(WORKLOADS.template), store.apps)), { seconds: 5 });

    printHeader('Feature', 'Usual size', 'Ten times', 'Time grows');
    for (const [name, { path, requestOf }] of Object.entries(features(corpus))) {
      const measurements = SCALES.map((scale) => {
        const requests = corpus.prompts(PROMPTS, scale).map((prompt, index) => requestOf(prompt, scale, index));
        const bodies = bodiesFile(requestsOf(requests, store.apps, 3 * PROMPTS));
        return async () => (await wrk(rig, bodies, { seconds: 1, path })).perSecond;
      });
      const [usual, large] = (await interleaved(3, measurements, 2)) as [number, number];
      printRow(name, rate(usual), rate(large), `${(usual / large).toFixed(1)}x`);
    }
  });
}
