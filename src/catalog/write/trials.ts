import { hash } from 'node:crypto';
import type { DocumentKind, Prompt } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import type { PromptTest } from '../../../schemas/tests.js';
import { includesBesidePrompt } from '../../compiler/plan/authored-templates.js';
import { usesInPhases, type TagUse } from '../../compiler/plan/tag-decisions.js';
import { isGlobal } from '../../compiler/plan/tag-set.js';
import { memoize } from '../../memoize.js';
import type { DocumentVersion } from '../../store/change.js';
import { includesAsTemplate, partialsNamedBy } from '../read/includes.js';
import { SITE_ID } from '../read/snapshot.js';
import type { View } from '../read/view.js';
import { tagsOfLayer } from './references.js';
import { stepOf } from './released.js';
import type { Callers, Shift } from './shifts.js';

/** One test that a write calls for. It is plain data, so that a worker can run it. */
export interface Trial {
  readonly callers: Callers;
  readonly prompt: string;
  /**
   * `incoming`: of a version that the label moves to, so it must pass.
   * `staying`: of a version that stays, so it must not begin to fail.
   * `outgoing`: of a version that the label leaves for a newer one. Its request stands for today's callers.
   */
  readonly of: 'incoming' | 'staying' | 'outgoing';
  /** The version that holds the test, and the test's place and name in it. */
  readonly version: number;
  readonly index: number;
  readonly name: string;
  /** Two trials with the same `inputs` have the same outcome. */
  readonly inputs: string;
  readonly inputsBefore: string;
}

/** Names a trial's inputs before the write too, which decide whether it failed already. */
export function bothSides({ inputs, inputsBefore }: Trial): string {
  return `${inputs} ${inputsBefore}`;
}

/** The tests whose compile may read something else after the shift. It gives undefined where it may pause. */
export function* trialsOf(shift: Shift): Generator<Trial | undefined> {
  const { callers, before, after, changed } = shift;
  const committed = before.revision;
  const [oldInputs, newInputs] = [new Inputs(before, committed), new Inputs(after, committed)];
  for (const prompt of after.promptNames()) {
    const served = after.version('prompt', prompt) as DocumentVersion<'prompt'>;
    const holders: [Trial['of'], DocumentVersion<'prompt'> | undefined][] = [
      [changed.prompt.has(prompt) ? 'incoming' : 'staying', served],
      ['outgoing', stepOf(prompt, shift) > 0 ? before.version('prompt', prompt) : undefined],
    ];
    for (const [of, holder] of holders) {
      for (const [index, test] of holder?.body.tests?.entries() ?? []) {
        if (!holder || (of === 'outgoing' && test.expect?.error)) continue;
        const [inputs, inputsBefore] = [newInputs.of(prompt, test), oldInputs.of(prompt, test)];
        const { version } = holder;
        const trial = { callers, prompt, of, version, index, name: test.name, inputsBefore };
        yield inputs === inputsBefore ? undefined : { ...trial, inputs: `${of} ${version} ${index} ${inputs}` };
      }
    }
  }
}

/** The partials that a test's request brings into play, beyond those of its prompt. */
export function partialsAskedBy({ request = {} }: PromptTest, prompt: Prompt): string[] {
  return [...includesOfRequest(request), ...(request.syntax === 'template' ? includesAsTemplate(prompt).all : [])];
}

const includesOfRequest = memoize(includesBesidePrompt);
const globalsIn = memoize((tags: View['tags']) => [...tags].filter(([, tag]) => isGlobal(tag)).map(([id]) => id));

/** Names the version of each document that a test's compile can read in one view, without compiling. */
class Inputs {
  readonly #digests = new Map<string, string>();

  constructor(
    private readonly view: View,
    /** A later revision is the write's own, whose version numbers change if it loses a race. */
    private readonly committed: number,
  ) {}

  of(name: string, test: PromptTest): string {
    const { view } = this;
    const { chatAppId, features, phases } = test.request ?? {};
    const prompt = view.version('prompt', name)?.body;
    if (!prompt) return '';
    const asked = partialsAskedBy(test, prompt);
    const own = [
      ...this.#tags([...tagsOfLayer({ features: features ?? undefined }), ...usesInPhases(phases)]),
      ...(asked.length > 0 ? this.#partials(prompt, asked) : []),
    ];
    return [
      this.#digest('site', SITE_ID, () => [
        ...this.#tags(tagsOfLayer(view.site)),
        ...globalsIn(view.tags).map((id) => this.#name('tag', id)),
      ]),
      chatAppId == null ? '' : this.#digest('app', chatAppId, () => this.#tags(tagsOfLayer(view.app(chatAppId)))),
      this.#digest('prompt', name, () => [
        ...this.#tags(usesInPhases(prompt.phases)),
        ...this.#partials(prompt, partialsNamedBy(prompt)),
      ]),
      own.length > 0 ? digestOf(own) : '',
    ].join();
  }

  /** Of a document and those that it uses. */
  #digest(kind: DocumentKind, id: string, used: () => string[]): string {
    const name = this.#name(kind, id);
    let digest = this.#digests.get(name);
    if (digest === undefined) this.#digests.set(name, (digest = digestOf([name, ...used()])));
    return digest;
  }

  #tags(uses: readonly TagUse[]): string[] {
    return uses.map(({ ref }) => this.#name('tag', tagId(ref)));
  }

  #partials(root: Prompt, named: readonly string[]): string[] {
    return [...this.view.partialsOf(root, named).keys()].map((name) => this.#name('prompt', name));
  }

  #name(kind: DocumentKind, id: string): string {
    const found = this.view.version(kind, id);
    return `${kind} ${id} ${found && found.revision > this.committed ? 'new' : found?.version}`;
  }
}

function digestOf(names: readonly string[]): string {
  return hash('sha256', names.join('\n'), 'base64url').slice(0, 22);
}
