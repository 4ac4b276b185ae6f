import type { Prompt } from '../schemas/documents.js';
import type { Corpus } from './corpus.js';
import { requestsOf, storeOf } from './fixtures.js';
import { NEVER_SEEN } from './prose.js';
import { interleaved, inTurns, median, rate, ratio, timed } from './report.js';
import { megabytes, type Rig } from './rig.js';
import { compareStoreSizes } from './store-sizes.js';
import { STATE, templateOf } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

const PROMPTS = 100;
const TESTS_EACH = 10;
const TAGS_IN_ROLLOUT = 10;

/** Compiles by label and in a rollout against those without, and what 1,000 tests add to a write. */
export function releases(corpus: Corpus): Promise<void> {
  return compareStoreSizes('Releases', (rig, appCount, tagCount) => measure(rig, corpus, appCount, tagCount));
}

async function measure(rig: Rig, corpus: Corpus, appCount: number, tagCount: number): Promise<Map<string, string>> {
  const results = new Map<string, string>();
  const { tags, apps } = storeOf(appCount, tagCount);
  const post = (path: string, body: object): Promise<number> => timed(() => rig.service.ok('POST', path, body));
  const time = async (name: string, ...call: Parameters<typeof post>): Promise<unknown> =>
    results.set(name, `${await post(...call)} ms`);
  const prompts = corpus
    .prompts(PROMPTS)
    .map((text, index): Prompt => ({ name: `p${index}`, prompt: templateOf(text) }));

  await post('/v1/config/apply', { tags, apps, prompts });
  await time('apply them all with a label', '/v1/config/apply?label=live', { tags, apps, prompts });
  await post('/v1/config/apply?label=rolling', { tags, apps, prompts });
  const drafts = {
    tags: tags.slice(0, TAGS_IN_ROLLOUT).map((tag) => ({ ...tag, tagTitle: 'New' })),
    prompts: prompts.map((prompt) => ({ ...prompt, prompt: `New. ${prompt.prompt}` })),
  };
  await post('/v1/config/apply', drafts);
  const documents = [
    ...drafts.tags.map(({ scope, tag }) => ({ kind: 'tag', id: `${scope}/${tag}` })),
    ...drafts.prompts.map(({ name }) => ({ kind: 'prompt', id: name })),
  ];
  await time('roll out 10 tags and 100 prompts', '/v1/releases', { label: 'rolling', documents, percent: 50 });

  const inRollout = [NEVER_SEEN, 'one'].map((rolloutKey) => ({ label: 'rolling', rolloutKey }));
  const measurements = [{}, { label: 'live' }, ...inRollout].map((environment) => {
    const requests = prompts.map(({ name }) => ({ promptRef: { name }, state: STATE, ...environment }));
    const bodies = bodiesFile(requestsOf(requests, apps, 10_000));
    return async () => (await wrk(rig, bodies, { seconds: 1 })).perSecond;
  });
  const [newest = [], labelled = [], rolling = [], oneSide = []] = await inTurns(15, measurements, 6);
  results.set('compile, no label', rate(median(newest)));
  results.set('compile by label', ratio(labelled, newest));
  results.set('compile in a rollout, one key', ratio(oneSide, newest));
  results.set('compile in a rollout, each key new', ratio(rolling, newest));
  results.set('memory, all of them warm', `${megabytes(rig.service, 'VmRSS')} MB`);

  let edits = 0;
  const editSite = (): Promise<number> => {
    const jsonOnlyImperativeInstructionLine = { enabled: true, line: `Edit ${++edits}.` };
    return timed(() =>
      rig.service.ok('PUT', '/v1/site', {
        features: { agentInstructionAssistance: { enabled: true, jsonOnlyImperativeInstructionLine } },
      }),
    );
  };
  results.set('edit the site', `${(await interleaved(5, [editSite])).join('')} ms`);
  const tested = prompts.map((prompt, first) => ({
    ...prompt,
    tests: Array.from({ length: TESTS_EACH }, (_, index) => ({
      name: `t${index}`,
      request: { chatAppId: apps[(first * TESTS_EACH + index) % apps.length]?.chatAppId, state: STATE },
      expect: { contains: [STATE.holderPlan] },
    })),
  }));
  await time('release 100 prompts', '/v1/config/apply?label=live', { prompts: drafts.prompts });
  await time('the same with 1,000 tests, whose worker must start', '/v1/config/apply?label=live', { prompts: tested });
  results.set('edit the site, with those tests', `${(await interleaved(5, [editSite])).join('')} ms`);
  return results;
}
