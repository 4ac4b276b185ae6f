import type { TestReport, TestRequest } from '../../schemas/tests.js';
import type { Visit } from '../capacity/visit.js';
import { isVersion, type Change } from '../store/change.js';
import type { Past } from './read/past.js';
import type { Snapshot } from './read/snapshot.js';
import type { Checker } from './write/checker.js';
import { partialsAskedBy } from './write/trials.js';

/** Runs stored tests because someone asks, rather than for a write. */
export class Tests {
  constructor(
    private readonly checker: Checker,
    private readonly past: Past,
  ) {}

  async run(request: TestRequest, snapshot: Snapshot, visit: Visit): Promise<TestReport> {
    return this.checker.runTests(request, snapshot, await this.#olderPrompts(request, snapshot, visit), visit);
  }

  async #olderPrompts({ promptRef }: TestRequest, snapshot: Snapshot, visit: Visit): Promise<Change<'prompt'>[]> {
    if (promptRef?.version === undefined) return [];
    const wanted = { name: promptRef.name, version: promptRef.version, asTemplate: false, partials: [] };
    const [pinned] = await this.past.promptsFor(wanted, snapshot, visit);
    if (!isVersion(pinned)) return [];
    const partials = pinned.body.tests?.flatMap((test) => partialsAskedBy(test, pinned.body)) ?? [];
    return this.past.promptsFor({ ...wanted, partials }, snapshot, visit);
  }
}
