import type { Meta } from '../../schemas/common.js';
import { DocumentKind, type DocumentRef } from '../../schemas/documents.js';
import { stopsWrite } from '../../schemas/problem.js';
import type { Move, ReleasedDocument, ReleaseResult } from '../../schemas/releases.js';
import { idOf, keyOf, withoutMeta } from '../../src/catalog/read/kinds.js';
import { Client } from '../client.js';
import { EXIT } from '../exit-codes.js';
import { Failure, usageFailure } from '../failure.js';
import type { PlanOptions } from '../options.js';
import { documentDiff } from '../output/document-diff.js';
import { effectLines, moveLines, planEnd, writeEnd, type ShownMove } from '../output/plan.js';
import { count, note, oneLine, print, printJson } from '../output/terminal.js';
import { documentPath, readDocumentName, writeDocumentName } from '../paths.js';

/** Each diff takes a request, and each name a part of a line. */
const MOST_MOVES_IN_FULL = 20;

interface ReleaseOptions extends PlanOptions {
  readonly percent?: number;
  readonly dryRun?: boolean;
  readonly sameAs?: string;
}

type Stored = { meta: Meta };

export async function release(label: string, names: string[], options: ReleaseOptions): Promise<void> {
  const { percent, dryRun = false, sameAs, force, all = false } = options;
  const named = names.map(readDocumentName);
  if (sameAs !== undefined && named.some(({ version }) => version !== undefined)) {
    throw usageFailure('Give either versions or --same-as.');
  }
  if (named.length === 0 && (sameAs ?? percent) === undefined) {
    throw usageFailure(
      'Name the documents to release, or give --same-as, or --percent for a rollout that is under way.',
    );
  }
  const client = new Client(options);
  let documents: ReleasedDocument[] = named;
  if (sameAs !== undefined) documents = await asAtLabel(sameAs, label, named, client);
  else if (named.length === 0) documents = await inRollout(label, client);

  const body = { label, documents, percent, note: options.note, force };
  const result = await client.call<ReleaseResult>('POST', `/v1/releases?dryRun=${dryRun}`, body);
  const { revision, moves, percentBefore, tests } = result;
  const isStopped = dryRun && !force && tests.some(stopsWrite);
  if (isStopped) process.exitCode = EXIT.refused;
  if (options.json) return printJson(result);
  if (moves.length === 0) return print([`No label moves. The store is at revision ${revision}.`]);

  const isShare = percent !== undefined && percent > 0 && percent < 100;
  const amount = count(moves.length, 'document');
  const share = `${isShare ? `${percent}% of ` : ''}${label}${percentBefore ? `, from ${percentBefore}%` : ''}`;
  const subject = percent === 0 ? `the rollout of ${amount} on ${label}` : `${amount} to ${share}`;
  const [plan, done] = percent === 0 ? ['end', 'Ended'] : ['release', 'Released'];
  const showsDiffs = dryRun && (all || moves.length <= MOST_MOVES_IN_FULL);
  const style = { all, diffs: dryRun };
  print([
    ...moveLines(label, showsDiffs ? await withDiffs(moves, client) : moves, style),
    ...effectLines(result, [], style),
    '',
    dryRun ? planEnd(`${plan} ${subject}`, revision, isStopped) : writeEnd(`${done} ${subject}`, result),
  ]);
  const back = dryRun || percent === 0 ? [] : wayBack(moves, isShare);
  if (back.length > 0) note(oneLine(`To go back: promptc release ${label} ${back.join(' ')}`));
}

/** The arguments of the release that undoes one. None, where that takes the removal of a label. */
function wayBack(moves: readonly Move[], isShare: boolean): string[] {
  if (moves.length > MOST_MOVES_IN_FULL) return [];
  if (isShare) return [...moves.map((move) => writeDocumentName(move)), '--percent 0'];
  // A prompt that keeps a new label changes nothing for those who did not use it.
  if (moves.some(({ kind, from }) => from === 0 && kind !== 'prompt')) return [];
  return moves.filter(({ from }) => from > 0).map((move) => writeDocumentName(move, move.from));
}

/** The named documents, or else all that have the label `source`, at their versions there. */
async function asAtLabel(
  source: string,
  label: string,
  named: readonly DocumentRef[],
  client: Client,
): Promise<ReleasedDocument[]> {
  const stored = await everyDocument(client);
  const labelled = stored.filter(({ meta }) => Object.hasOwn(meta.labels, source));
  const keys = new Set(labelled.map(keyOf));
  const lacking = named.find((ref) => !keys.has(keyOf(ref)));
  if (lacking || labelled.length === 0) {
    const subject = lacking ? `There is no ${writeDocumentName(lacking)} with` : 'No document has';
    throw new Failure('not_found', `${subject} the label "${source}".`);
  }
  const wanted = new Set(named.map(keyOf));
  return labelled
    .filter((document) => named.length === 0 || wanted.has(keyOf(document)))
    .map(({ kind, id, meta: { labels } }) => ({
      kind,
      id,
      version: labels[source],
      from: Object.hasOwn(labels, label) ? labels[label] : 0,
    }));
}

async function inRollout(label: string, client: Client): Promise<ReleasedDocument[]> {
  const documents = (await everyDocument(client)).flatMap(({ kind, id, meta: { rollouts = {} } }) =>
    Object.hasOwn(rollouts, label) ? [{ kind, id, version: rollouts[label]?.version }] : [],
  );
  if (documents.length > 0) return documents;
  throw new Failure('not_found', `The label "${label}" has no rollout. Name the documents to begin one.`);
}

async function everyDocument(client: Client): Promise<(DocumentRef & Stored)[]> {
  const lists = DocumentKind.options.map(async (kind) => {
    const items =
      kind === 'site' ? [await client.call<Stored>('GET', '/v1/site')] : await client.list<Stored>(`/v1/${kind}s`);
    return items.map((item) => ({ kind, id: idOf(kind, item), meta: item.meta }));
  });
  return (await Promise.all(lists)).flat();
}

async function withDiffs(moves: readonly Move[], client: Client): Promise<ShownMove[]> {
  const shown: ShownMove[] = [];
  for (const move of moves) {
    const { kind, id, from, to } = move;
    const path = `${documentPath(kind, id)}/versions`;
    const versions =
      from && to ? await client.list<Stored>(path, ({ meta }) => meta.version <= Math.min(from, to)) : [];
    const [before, after] = [from, to].map((wanted) => versions.find(({ meta }) => meta.version === wanted));
    shown.push(before && after ? { ...move, diff: documentDiff(withoutMeta(before), withoutMeta(after)) } : move);
  }
  return shown;
}
