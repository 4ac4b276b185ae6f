import type { Bundle } from '../schemas/bundle.js';
import type { Finding } from '../schemas/checks.js';
import type { CompileRequest } from '../schemas/compile-request.js';
import type { App, Prompt } from '../schemas/documents.js';
import { MODEL_FIELDS } from '../schemas/prompt-fields.js';
import { checkDocument } from '../src/catalog/write/check-document.js';
import { describeOrigin } from '../src/compiler/template/fault.js';
import { configurationOf, lint } from '../src/index.js';
import { attempt, findingOf } from '../src/lint/finding.js';
import { Problem, type FieldPath } from '../src/problem.js';
import { locating } from './failure.js';
import { readConfigFile } from './input/config-file.js';
import { storedField } from './input/stored-field.js';
import type { PlacedFinding } from './output/findings.js';
import { reachableVersions, type ReachableVersion } from './reachable-versions.js';

const SYNTAX_CODES = new Set(['template_syntax', 'foreign_syntax', 'ambiguous_syntax']);
const EXAMPLE_LINE = ['features', 'agentInstructionAssistance', 'completeExampleInstructionLine', 'mdLine'];

/** Lints the blocks of the site and of each app, then each prompt as `chatAppId` would compile it, then its history. */
export async function lintConfiguration(path: string, chatAppId: string | undefined): Promise<PlacedFinding[]> {
  const file = await readConfigFile(path);
  const { bundle } = file;
  // A store refuses a file at its first faulty prompt, and lint is to show them all.
  const config = await locating(file.locate, () =>
    configurationOf({ ...bundle, prompts: bundle.prompts?.map(asPartial) }),
  );

  const found = new Map<string, PlacedFinding>();
  const add = (finding: Finding, own: FieldPath | undefined, owner: FieldPath): void => {
    const { code, severity, message, line, column } = finding;
    // What is wrong with a tag or a partial is found again through each document that uses it.
    const key = JSON.stringify([code, message, line, column, own]);
    if (found.has(key)) return;
    const place = own ? file.placeOf(own, finding) : file.placeOf(owner);
    found.set(key, { ...place, code, severity, message, field: own ?? owner });
  };

  for (const [app, owner] of layersOf(bundle)) {
    for (const finding of lint({ chatAppId: app?.chatAppId, prompt: '' }, config).findings) {
      add(finding, finding.tag ? storedField(bundle, undefined, finding) : layerField(finding, app, owner), owner);
    }
  }
  bundle.prompts?.forEach((prompt, index) => {
    for (const finding of lint(requestFor(prompt, chatAppId), config).findings) {
      const isInLayer = finding.code === 'invalid_json_example' && !finding.tag;
      if (!isInLayer)
        add(unlessCallersSend(prompt, finding), storedField(bundle, prompt.name, finding), ['prompts', index]);
    }
  });
  for (const version of reachableVersions(bundle)) {
    const body = ['history', version.index, 'body'];
    for (const finding of lint({ promptRef: version.ref, chatAppId }, config).findings) {
      if (finding.severity !== 'error' || !SYNTAX_CODES.has(finding.code)) continue;
      add(asOf(version, finding), finding.field && [...body, ...finding.field], body);
    }
  }

  const refusal =
    [...found.values()].some(({ severity }) => severity === 'error') || attempt(() => configurationOf(bundle));
  if (refusal instanceof Problem) add(findingOf(refusal), refusal.extras.field, []);
  return [...found.values()];
}

/** The empty state makes it a template, as being stored does, and leaves `syntax` as open as the document does. */
function requestFor(prompt: Prompt & { meta?: unknown }, chatAppId: string | undefined): CompileRequest {
  const { name: _name, description: _description, tests: _tests, meta: _meta, ...fields } = prompt;
  return { ...fields, state: {}, chatAppId };
}

/** A stored prompt may leave its model or its tools to those who call it. */
function unlessCallersSend({ model, tools }: Prompt, finding: Finding): Finding {
  const { code, field } = finding;
  const needsModel =
    model === undefined && code === 'invalid_request' && MODEL_FIELDS.some((name) => name === field?.[0]);
  const needsTools = tools === undefined && code === 'unknown_tool';
  return needsModel || needsTools ? { ...finding, severity: 'warning' } : finding;
}

/** A version cannot be mended, so its fault is an error only until its labels have moved on. */
function asOf({ ref: { name, label }, version }: ReachableVersion, finding: Finding): Finding {
  const use = label === undefined ? 'which only a pin or a rollback reaches' : `labelled ${label}`;
  const partial = !finding.field && finding.source ? `, in ${describeOrigin(finding.source)}` : '';
  const message = `In version ${version} of "${name}", ${use}${partial}: ${finding.message}`;
  return { ...finding, message, severity: label === undefined ? 'warning' : 'error' };
}

/** All that an including prompt reads of this one; nothing, if it does not parse. */
function asPartial({ name, prompt, syntax }: Prompt): Prompt {
  const body = prompt === undefined ? { name, chat: [] } : { name, prompt, syntax };
  return attempt(() => checkDocument({ kind: 'prompt', id: name, body })) instanceof Problem
    ? { name, prompt: '' }
    : body;
}

/** The site, and the first of each set of apps with the same features. */
function layersOf({ apps = [] }: Bundle): [App | undefined, FieldPath][] {
  const layers = new Map<string, [App | undefined, FieldPath]>([['{}', [undefined, ['site']]]]);
  apps.forEach((app, index) => {
    const key = JSON.stringify(app.features ?? {});
    if (!layers.has(key)) layers.set(key, [app, ['apps', index]]);
  });
  return [...layers.values()];
}

/** An example outside a tag is in the example line of the highest layer that words one. */
function layerField({ code }: Finding, app: App | undefined, owner: FieldPath): FieldPath | undefined {
  if (code !== 'invalid_json_example') return undefined;
  const setting = app?.features?.agentInstructionAssistance?.completeExampleInstructionLine;
  return [...(typeof setting === 'object' && setting.mdLine !== undefined ? owner : ['site']), ...EXAMPLE_LINE];
}
