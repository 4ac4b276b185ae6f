import fc from 'fast-check';
import t from 'tap';
import { Copy } from '../../src/client/copy.ts';
import { Local } from '../../src/client/local.ts';
import { Problem } from '../../src/problem.ts';
import { enabling } from '../support/api.js';
import { inProcess } from '../support/in-process.js';
import { outcomeOf } from './support.js';

const local = new Local();

async function advance({ ok }, copy) {
  const pages = [];
  do {
    const after = (pages.at(-1) ?? copy)?.cursor;
    pages.push(await ok('GET', after ? `/v1/feed?after=${after}` : '/v1/feed'));
  } while (pages.at(-1).more);
  return Copy.from(pages, copy);
}

/** Undefined where the copy lacks the history. */
async function fromCopy(copy, request) {
  const answer = local.answer({ type: 'compile', stale: false }, Buffer.from(JSON.stringify(request)), copy);
  return outcomeOf(answer.then((json) => json && JSON.parse(json.toString())));
}

async function fromService({ call }, request) {
  const { status, body } = await call('POST', '/v1/compile', request);
  return status === 200 ? body : { refused: Problem.fromJSON(body).toJSON() };
}

const TEMPLATES = { main: '{{> part}}', part: '{{> leaf}}', leaf: '' };
const name = fc.constantFrom(...Object.keys(TEMPLATES));
const WRITES = fc.oneof(
  {
    weight: 6,
    arbitrary: name.map((id) => (n) => [
      'PUT',
      `/v1/prompts/${id}`,
      { prompt: `${id} ${n} ${TEMPLATES[id]}`, onMissing: 'empty' },
    ]),
  },
  { weight: 2, arbitrary: name.map((id) => () => ['DELETE', `/v1/prompts/${id}`]) },
  fc.constant((n) => ['PUT', '/v1/tags/shop/card', { llmInstructionsMd: `Card ${n}.` }]),
  fc.constantFrom(0, 50, 100).map((percent) => () => {
    const documents = [
      { kind: 'prompt', id: 'main' },
      { kind: 'tag', id: 'shop/card' },
    ];
    return ['POST', '/v1/releases', { label: 'live', percent, documents }];
  }),
  name.map((id) => () => ['DELETE', `/v1/prompts/${id}/labels/live`]),
  fc.constant(() => ['POST', '/v1/keys', { name: 'other', role: 'viewer' }]),
);

t.test('however it got there, a copy answers as the service does', async (t) => {
  const server = await inProcess(t);
  await server.ok('PUT', '/v1/tags/shop/card', { llmInstructionsMd: 'Card.' });
  const features = enabling('shop/card');
  const copies = { 'each change': undefined, 'some changes': undefined };
  const tally = { answered: 0, pinned: 0, candidate: 0, lacking: 0 };

  for (const [step, write] of fc.sample(WRITES, { seed: 4, numRuns: 80 }).entries()) {
    const [method, path, body] = write(step);
    const mayDelete = step >= 40;
    if (mayDelete || method !== 'DELETE') await server.call(method, path, body);
    copies['each change'] = await advance(server, copies['each change']);
    if (step % 8 !== 7) continue;
    copies['some changes'] = await advance(server, copies['some changes']);
    copies.new = await advance(server, undefined);
    copies.saved = Copy.from([JSON.parse(JSON.stringify(copies['each change']))], undefined);

    const versions = server.catalog.follower.snapshot.records.prompt.get('main')?.version ?? 0;
    for (const request of [
      { promptRef: { name: 'main' } },
      ...['a', 'b', 'c'].map((rolloutKey) => ({ promptRef: { name: 'main' }, label: 'live', rolloutKey })),
      ...Array.from({ length: versions + 1 }, (_, index) => ({ promptRef: { name: 'main', version: index + 1 } })),
      { promptRef: { name: 'leaf', version: 1 }, turn: '{{> main}}' },
    ]) {
      const expected = await fromService(server, { ...request, features });
      for (const [which, copy] of Object.entries(copies)) {
        const answer = await fromCopy(copy, { ...request, features });
        const isPinned = request.promptRef.version !== undefined;
        if (answer === undefined && isPinned && mayDelete) tally.lacking++;
        else if (JSON.stringify(answer) !== JSON.stringify(expected))
          t.strictSame(answer, expected, `${step} ${which}`);
        if (answer?.prompt) tally[isPinned ? 'pinned' : answer.rollout === 'candidate' ? 'candidate' : 'answered']++;
      }
    }
  }
  t.ok(
    Object.values(tally).every((count) => count > 0),
    `each kind of answer was met: ${JSON.stringify(tally)}`,
  );
});

t.test('of a long history it holds the newest versions, and knows that it lacks the rest', async (t) => {
  const server = await inProcess(t);
  const pinned = (copy, version) => fromCopy(copy, { promptRef: { name: 'long', version }, syntax: 'text' });
  let follower;
  for (let version = 1; version <= 28; version++) {
    await server.ok('PUT', '/v1/prompts/long', {
      prompt: `Version ${version}.`,
      defaults: { filler: '図'.padEnd(1_000_000, 'x') },
    });
    follower = await advance(server, follower);
  }
  for (const copy of [follower, await advance(server, undefined)]) {
    t.equal((await pinned(copy, 12)).prompt, 'Version 12.');
    t.equal(await pinned(copy, 1), undefined);
  }
});
