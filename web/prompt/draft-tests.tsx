import type { JSX } from 'preact';
import { answerOf, api } from '../api/client';
import type { Schemas } from '../api/types';
import type { JsonObject } from '../json';
import { useQuery, type Query } from '../state/use-query';
import { Waiting } from '../ui/states';
import { TestResults } from '../write/test-results';

/** As a label that nothing has, and as the name of a prompt that has none yet. */
const UNUSED = 'unsaved.in-the-console';

/** The dry run of a release runs the tests of what it brings in. Under a new label, they read the newest of all else. */
export function useDraftTests(body: JsonObject | undefined): Query<Schemas['TestResult'][]> {
  const bundle = body?.tests ? { prompts: [{ name: UNUSED, ...body }] } : undefined;
  const params = { query: { dryRun: true, label: UNUSED } };
  return useQuery(
    bundle && JSON.stringify(bundle),
    async (signal) => {
      const { tests } = await answerOf(api.POST('/v1/config/apply', { params, body: bundle!, signal }));
      return tests.filter(({ prompt, label }) => label === UNUSED && prompt === bundle!.prompts[0]!.name);
    },
    { typed: true },
  );
}

export function DraftTestResults({ run }: { run: Query<Schemas['TestResult'][]> }): JSX.Element {
  return run.data && !run.pending ? <TestResults tests={run.data} ofDraft /> : <Waiting query={run} />;
}

export function DraftTests({ body }: { body?: JsonObject }): JSX.Element | null {
  const run = useDraftTests(body);
  return body?.tests ? <DraftTestResults run={run} /> : null;
}
