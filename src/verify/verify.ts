import type { ReplyProblem, VerifyReport, VerifyRequest } from '../../schemas/checks.js';
import type { Tag } from '../../schemas/documents.js';
import type { Configuration } from '../compiler/configuration.js';
import { layersOf } from '../compiler/plan/layers.js';
import { resolveSwitches } from '../compiler/plan/switches.js';
import type { TagSet, TagSets } from '../compiler/plan/tag-set.js';
import { positionsIn } from '../compiler/template/position.js';
import { memoize } from '../memoize.js';
import { contentFault } from './content.js';
import { elementsOf, type Element } from './elements.js';
import { ENCLOSURE, enclosureOf } from './enclosure.js';
import { repairPromptFor } from './repair-prompt.js';
import { tagsByName } from './tag-names.js';

const MOST_PROBLEMS = 100;

type Fault = Pick<ReplyProblem, 'code' | 'message'>;

const definedTags = memoize((tags: Configuration['tags']) => tagsByName(tags.values()));
const enabledTags = memoize((tags: TagSet) => tagsByName(tags));

/** Holds a model's reply against the enclosure and the tags that its prompt asked for. */
export function verify(request: VerifyRequest, config: Configuration, tagSets: TagSets): VerifyReport {
  const layers = layersOf(request, config);
  const formatting = resolveSwitches(layers).includeOutputFormattingRequirements;
  const mustEnclose = formatting.enabled && formatting.wording === undefined;
  const [defined, enabled] = [definedTags(config.tags), enabledTags(tagSets.of(layers, undefined, config))];

  const { body, bodyOffset, opened, closed } = enclosureOf(request.reply);
  const isEnclosure = (name: string): boolean => mustEnclose && name === ENCLOSURE;
  const { elements, strayClosers } = elementsOf(body, (name) => {
    if (takeJson(enabled(name))) return 'json';
    return isEnclosure(name) || defined(name) ? 'markdown' : undefined;
  });

  const problems: ReplyProblem[] = [];
  const positionAt = positionsIn(request.reply);
  const report = (fault: Fault | undefined, offset: number): void => {
    if (fault && problems.length < MOST_PROBLEMS) problems.push({ ...fault, ...positionAt(offset) });
  };

  const second = elements.find(({ name }) => isEnclosure(name));
  const earlyEnd = strayClosers.find(({ name }) => isEnclosure(name));
  if (mustEnclose && !opened) report(notEnclosed('does not start with <answer>'), Math.max(0, body.search(/\S/)));
  else if (mustEnclose && second) report(notEnclosed('has a second <answer>'), bodyOffset + second.offset);
  else if (mustEnclose && !closed) report(notEnclosed('does not end with </answer>'), request.reply.trimEnd().length);
  else if (earlyEnd) report(notEnclosed('goes on after </answer>'), bodyOffset + earlyEnd.start);

  for (const element of elements) {
    if (problems.length === MOST_PROBLEMS) break;
    if (!isEnclosure(element.name)) report(faultOf(element, enabled(element.name)), bodyOffset + element.offset);
  }
  problems.sort((a, b) => a.line - b.line || a.column - b.column);
  return problems.length === 0
    ? { ok: true, problems }
    : { ok: false, problems, repairPrompt: repairPromptFor(problems) };
}

function takeJson(tags: readonly Tag[] | undefined): boolean {
  return tags?.every(({ contentSchema }) => contentSchema !== undefined) ?? false;
}

function notEnclosed(what: string): Fault {
  const fix = 'Put all of it inside one pair of <answer></answer> tags.';
  return { code: 'not_enclosed', message: `The reply ${what}. ${fix}` };
}

/** Where several of the app's tags share a name, content that suits any of them passes. */
function faultOf({ name, content }: Element, tags: readonly Tag[] | undefined): Fault | undefined {
  if (!tags) return { code: 'tag_not_enabled', message: `<${name}> is not available here. Say it without that tag.` };
  if (content === undefined)
    return { code: 'unclosed_tag', message: `<${name}> is never closed. End it with </${name}>.` };
  const fault = takeJson(tags) ? contentFault(content, tags) : undefined;
  return fault && { code: fault.code, message: `The content of <${name}> ${fault.reason}.` };
}
