import type { ApplyResult, Bundle, HistoryEntry } from '../schemas/bundle.js';
import { LIMITS } from '../schemas/limits.js';
import { Problem } from '../src/problem.js';
import { jsonSize, type Client } from './client.js';
import { documentsOf } from './documents.js';
import { fileFailure, locating } from './failure.js';
import type { ConfigFile } from './input/config-file.js';
import type { FileOptions } from './options.js';
import { queryOf } from './paths.js';

/** Half the limit, so that each part is also quick to check and to write. */
const PART_BYTES = LIMITS.bodyBytes / 2;
const LISTS = ['tags', 'apps', 'prompts'] as const;

type Mode = Pick<FileOptions, 'prune' | 'label' | 'note' | 'force'> & { readonly dryRun?: boolean };

/** Applies a file: in one request if it fits, or else its history in parts and then its documents. */
export async function upload(client: Client, file: ConfigFile, mode: Mode): Promise<ApplyResult> {
  const { history = [], ...documents } = file.bundle;
  const send = (part: Bundle, query: Mode): Promise<ApplyResult> =>
    locating(file.locate, () =>
      client.call<ApplyResult>('POST', `/v1/config/apply${queryOf(query)}`, part).catch((error) => {
        throw error instanceof Problem ? inWhole(error, part, file.bundle) : error;
      }),
    );
  if (fits(file.bundle)) return send(file.bundle, mode);
  if (mode.dryRun && history.length > 0) {
    throw fileFailure({ file: file.name }, 'This history is too large for a dry run. "apply" sends it in parts.');
  }

  const results: ApplyResult[] = [];
  for (const part of partsOf(history)) results.push(await send({ history: part }, {}));
  // A release must name the documents that stay the same too.
  if (fits(documents) || mode.label !== undefined) return joined(results, await send(documents, mode));

  const stored = documentsOf(await client.call<Bundle>('GET', '/v1/config'));
  const given = documentsOf(documents);
  // A list that prunes must be whole.
  const prunes = mode.prune && [...stored].some(([key, { list }]) => list && documents[list] && !given.has(key));
  const same = new Set(
    [...given]
      .filter(([key, { body }]) => JSON.stringify(body) === JSON.stringify(stored.get(key)?.body))
      .map(([, { document }]) => document),
  );
  const lists = LISTS.map((list) => [list, documents[list]?.filter((document) => prunes || !same.has(document))]);
  const changed = { ...documents, ...(Object.fromEntries(lists) as Bundle) };
  return joined(results, await send(changed, { ...mode, prune: prunes }));
}

/** A history can be too long to be made into one string. */
function fits({ history = [], ...documents }: Bundle): boolean {
  const bytes = history.reduce((sum, entry) => sum + jsonSize(entry) + 1, jsonSize({ ...documents, history: [] }));
  return bytes <= LIMITS.bodyBytes;
}

/** Consecutive parts that each hold whole revisions. */
function partsOf(history: readonly HistoryEntry[]): HistoryEntry[][] {
  const parts: HistoryEntry[][] = [];
  let [partStart, revisionStart, partBytes, revisionBytes] = [0, 0, 0, 0];
  history.forEach((entry, index) => {
    if (entry.revision !== history[revisionStart]?.revision) [revisionStart, revisionBytes] = [index, 0];
    const bytes = jsonSize(entry) + 1;
    [partBytes, revisionBytes] = [partBytes + bytes, revisionBytes + bytes];
    if (partBytes <= PART_BYTES || revisionStart === partStart) return;
    parts.push(history.slice(partStart, revisionStart));
    [partStart, partBytes] = [revisionStart, revisionBytes];
  });
  return history.length > 0 ? [...parts, history.slice(partStart)] : [];
}

/** The server counts a list's items from the start of the part that it was sent. */
function inWhole(problem: Problem, part: Bundle, whole: Bundle): Problem {
  const [list, index, ...rest] = problem.extras.field ?? [];
  if (list === undefined || typeof index !== 'number') return problem;
  const itemsOf = (bundle: Bundle): unknown[] => (bundle as Record<string, unknown[]>)[list] ?? [];
  const position = itemsOf(whole).indexOf(itemsOf(part)[index]);
  const message = problem.message.replace(`${list}.${index}`, `${list}.${position}`);
  return new Problem(problem.code, message, { ...problem.extras, field: [list, position, ...rest] });
}

function joined(earlier: readonly ApplyResult[], last: ApplyResult): ApplyResult {
  const results = [...earlier, last];
  const impact = new Map<string, ApplyResult['impact'][number]>();
  for (const entry of results.flatMap((result) => result.impact)) {
    const key = JSON.stringify([entry.chatAppId, entry.prompt, entry.label]);
    const first = impact.get(key);
    impact.set(key, first ? { ...entry, tokensBefore: first.tokensBefore, diff: first.diff + entry.diff } : entry);
  }
  const { impactOmitted } = results.find((result) => result.impactOmitted) ?? {};
  return {
    ...last,
    impactOmitted,
    changes: results.flatMap(({ changes }) => changes),
    impact: [...impact.values()],
  };
}
