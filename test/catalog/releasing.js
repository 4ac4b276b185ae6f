import { enabling } from '../support/api.js';

/** `support`, `tag:shop/order@2` or `site:`, as a release lists it. */
export function documentOf(name) {
  const [, kind = 'prompt', id, version] = /^(?:(\w+):)?([^@]*)(?:@(\d+))?$/.exec(name);
  return { kind, id: id || undefined, version: version && Number(version) };
}

/** Short ways to write and release on a server. The `…Call`s are arguments for `ok` or `refusal`. */
export function releasing({ ok, compile }) {
  const releaseCall = (label, names, fields, query = '') => [
    'POST',
    `/v1/releases${query}`,
    { label, documents: names.split(' ').map(documentOf), ...fields },
  ];
  const tagCall = (id, llmInstructionsMd, fields, query = '') => [
    'PUT',
    `/v1/tags/${id}${query}`,
    { llmInstructionsMd, ...fields },
  ];
  return {
    releaseCall,
    tagCall,
    release: (...given) => ok(...releaseCall(...given)),
    plan: (label, names, fields) => ok(...releaseCall(label, names, fields, '?dryRun=true')),
    tag: (...given) => ok(...tagCall(...given)),
    app: (id, ...tags) => ok('PUT', `/v1/apps/${id}`, { features: enabling(...tags) }),
    store: (name, prompt, fields) => ok('PUT', `/v1/prompts/${name}`, { prompt, ...fields }),
    /** The words in capitals, which is how these tests mark versions. */
    marks: async (request) => marksIn((await compile(request)).prompt),
  };
}

export const marksIn = (text) => text.match(/\b[A-Z]+\d\b/g)?.join(' ') ?? '';

export const movesOf = ({ moves }) => moves.map(({ kind, id, from, to }) => `${kind} ${id} ${from}>${to}`);
