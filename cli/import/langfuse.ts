import { isDeepStrictEqual } from 'node:util';
import { quote } from '../../src/quote.js';
import { ROLES, type Draft, type Entry } from './draft.js';
import { langfuseCall } from './langfuse-call.js';
import { readVersions, type Version } from './langfuse-file.js';
import { LangfuseReader } from './langfuse-template.js';
import type { Report } from './report.js';

export async function readLangfusePrompts(paths: readonly string[], report: Report): Promise<Draft[]> {
  const files: Version[][] = [];
  for (const path of paths) files.push((await report.attempt(() => readVersions(path, report))) ?? []);
  const versions = files.flat();
  const byName = new Map<string, Version[]>();
  for (const version of versions) byName.set(version.body.name, [...(byName.get(version.body.name) ?? []), version]);
  // Files saved on different days may give one label to two versions.
  const reader = new LangfuseReader(versions.toSorted(newestFirst), report);
  return [...byName.values()].map((each) => draftOf(choose(each, report), reader, report));
}

function newestFirst(a: Version, b: Version): number {
  return b.body.version - a.body.version;
}

/** The version that Langfuse serves unless asked for another, or else the newest. */
function choose(versions: readonly Version[], report: Report): Version {
  const isLive = ({ body }: Version): number => Number(body.labels?.includes('production') ?? false);
  const ranked = versions.toSorted((a, b) => isLive(b) - isLive(a) || newestFirst(a, b));
  const [chosen, ...others] = ranked as [Version, ...Version[]];
  const { name, version, prompt, config } = chosen.body;
  for (const { body, placeOf } of others) {
    if (body.version !== version) {
      const reason = `Version ${version} is ${isLive(chosen) ? 'in production' : 'the newest'}.`;
      report.leaveOut(placeOf(['version']), `version ${body.version} of ${quote(name)}`, reason);
    } else if (!isDeepStrictEqual([body.prompt, body.config], [prompt, config])) {
      report.refuse(placeOf(['name']), `This version of ${quote(name)} is given twice, and they differ. Keep one.`);
    }
  }
  return chosen;
}

function draftOf(version: Version, reader: LangfuseReader, report: Report): Draft {
  const { body, placeOf } = version;
  const place = placeOf(['name']);
  const { labels, tags, commitMessage, resolutionGraph } = body;
  if (labels?.length)
    report.leaveOut(placeOf(['labels']), `the labels ${labels.join(', ')}`, 'Set one with apply --label.');
  if (tags?.length) report.leaveOut(placeOf(['tags']), `the tags ${tags.join(', ')}`);
  if (commitMessage) report.leaveOut(placeOf(['commitMessage']), 'commitMessage', 'Give it as apply --note.');
  if (resolutionGraph) {
    report.differs(
      placeOf(['resolutionGraph']),
      'The prompts that this refers to are written out here, and it no longer follows them.',
    );
  }
  const entries = entriesOf(version, reader, report);
  if (entries.some((entry) => entry !== 'history' && entry.pieces.some((piece) => typeof piece !== 'string'))) {
    report.differs(
      placeOf(['prompt']),
      'A list or an object prints as JSON here, and a missing variable is an error. ' +
        'Set onMissing to "keep" as in Langfuse\'s Python SDK, or to "empty" as in its JavaScript SDK.',
    );
  }
  const call = langfuseCall(body.config, (...field) => placeOf(['config', ...field]), report);
  return { name: body.name, place, entries, call };
}

function entriesOf(version: Version, reader: LangfuseReader, report: Report): Entry[] {
  const { body, placeOf } = version;
  if (typeof body.prompt === 'string') {
    return [{ role: 'system', pieces: reader.read(body.prompt, ['prompt'], [version]), place: placeOf(['prompt']) }];
  }
  const entries: Entry[] = [];
  body.prompt.forEach(({ type, role: given, content, ...others }, index) => {
    const place = placeOf(['prompt', index]);
    if (type === 'placeholder') {
      if (entries.includes('history'))
        return report.refuse(place, 'A call has one place for messages. Join the placeholders.');
      entries.push('history');
      return report.differs(
        place,
        `Send the placeholder ${quote(String(others.name))} as messages. No variable is filled in them.`,
      );
    }
    const role = ROLES.get(String(given).toLowerCase());
    if (!role)
      return report.refuse(place, 'The role must be system, user or assistant. Change it, or use a placeholder.');
    if (typeof content !== 'string')
      return report.refuse(place, 'The content must be text. Send other parts in messages.');
    if (content.trim() === '') return report.leaveOut(place, 'a blank message');
    for (const key of Object.keys(others)) report.leaveOut(placeOf(['prompt', index, key]), `the message's ${key}`);
    entries.push({ role, pieces: reader.read(content, ['prompt', index, 'content'], [version]), place });
  });
  return entries;
}
