import { z } from 'zod';
import { Candidate, FORCE, Id, Meta, Note, Ordinal, pageOf, Percent, SearchQuery, strict } from './common.js';
import { DocumentKind, DocumentRef } from './documents.js';
import { TestResult } from './problem.js';

/** The documents of one rollout share its `id`, which is the revision that began it, and its `percent`. */
export const Rollout = strict({ id: Ordinal, version: Ordinal, percent: Percent });
export type Rollout = z.infer<typeof Rollout>;

/** A label as it is stored. One that a rollout brings in has no `version` until that is finished. */
export const LabelRecord = strict({ version: Ordinal.optional(), rollout: Rollout.optional() }).refine(
  ({ version, rollout }) => (version ?? rollout) !== undefined,
  { path: ['version'], message: 'required' },
);
export type LabelRecord = z.infer<typeof LabelRecord>;

const From = z
  .int()
  .min(0)
  .describe('The version that the label must point to now, or 0 if it must be new. Otherwise the answer is 412.');

export const LabelMove = strict({ version: Ordinal, from: From.optional() }).meta({
  id: 'LabelMove',
  description: 'Where to point a label.',
  examples: [{ version: 2 }],
});
export type LabelMove = z.infer<typeof LabelMove>;

export const Label = z
  .object({ name: z.string().describe("The document's id."), label: Id, version: z.int(), revision: z.int() })
  .meta({ id: 'Label', description: 'A label, and the version of its document that it points to.' });

export const ReleasedDocument = strict({
  kind: DocumentKind,
  id: z.string().max(257).optional().describe("A tag's is `scope/tag`. The site needs none."),
  version: Ordinal.optional().describe('The newest unless given.'),
  from: From.optional(),
})
  .refine(({ kind, id }) => kind === 'site' || id !== undefined, { path: ['id'], message: 'required' })
  .meta({ id: 'ReleasedDocument', description: 'A document, and the version to release.' });
export type ReleasedDocument = z.infer<typeof ReleasedDocument>;

export const Release = strict({
  label: Id,
  documents: z.array(ReleasedDocument).min(1),
  percent: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe('The share of `rolloutKey`s to move; 100 unless given. 0 ends the rollout.'),
  note: Note.optional(),
  force: z.boolean().optional().describe(FORCE),
}).meta({
  id: 'Release',
  description: 'One label, and the documents to move it on.',
  examples: [{ label: 'production', documents: [{ kind: 'tag', id: 'builtin/chart' }], note: 'Clearer charts' }],
});
export type Release = z.infer<typeof Release>;

export const Move = z
  .object({ ...DocumentRef.shape, from: z.int(), to: z.int() })
  .meta({ id: 'Move', description: 'The versions between which callers move. 0 stands for no label.' });
export type Move = z.infer<typeof Move>;

export const Impact = z
  .object({
    chatAppId: z.string().optional().describe('The app whose blocks change.'),
    prompt: z.string().optional().describe('Or the stored prompt that changes through a partial or a tag.'),
    label: z.string().optional().describe('The label at which it does.'),
    tokensBefore: z.int(),
    tokensAfter: z.int(),
    diff: z.string().describe('A unified diff.'),
    diffOmitted: z.literal(true).optional().describe('`diff` is empty, because those before it fill 32 MiB.'),
  })
  .meta({ id: 'Impact', description: "How one app's blocks, or one prompt's text, change." });
export type Impact = z.infer<typeof Impact>;

/** What a release and an apply both answer. */
export const effectFields = {
  revision: z.int().describe("The store's revision after the call; a dry run leaves it as it was."),
  moves: z.array(Move),
  percentBefore: Percent.optional().describe('If the documents were in a rollout: its share until now.'),
  impact: z.array(Impact),
  liveAt: z.array(z.string()).describe('The labels whose callers get other text.'),
  tests: z.array(TestResult).describe('Those that the write affects.'),
  newVariables: z.array(z.string()).describe('The names that a caller must now send, and did not have to.'),
  impactOmitted: z
    .literal(true)
    .optional()
    .describe('The changes are written, but `impact`, `liveAt` and `newVariables` were too much work.'),
};

export const ReleaseResult = z
  .object(effectFields)
  .meta({ id: 'ReleaseResult', description: 'What a release changed, or would change.' });
export type ReleaseResult = z.infer<typeof ReleaseResult>;

export const LabelPage = pageOf(
  z
    .object({ name: Id, documents: z.int().describe('How many have it.') })
    .meta({ id: 'LabelSummary', description: 'A label that is in use.' }),
  'LabelPage',
);

export const LabelState = z.enum(['current', 'waiting', 'rollout', 'unlabelled']).meta({
  id: 'LabelState',
  description:
    '`current`: the label is at the newest version. `waiting`: there is a newer one. `rollout`: a share of the callers gets another. `unlabelled`: the document lacks the label.',
});

export const StandingQuery = strict({ ...SearchQuery.shape, state: LabelState.optional() });
export type StandingQuery = z.infer<typeof StandingQuery>;

export const Standing = z
  .object({
    ...DocumentRef.shape,
    state: LabelState,
    live: z.int().optional().describe('The version that the label points to.'),
    rollout: z
      .object({ id: z.int().describe('The revision that began it. Its documents share this.'), ...Candidate.shape })
      .meta({ id: 'RunningRollout', description: "A document's part in a rollout." })
      .optional(),
    newest: Meta,
  })
  .meta({ id: 'Standing', description: 'Where one document stands at a label.' });
export type Standing = z.infer<typeof Standing>;

export const StandingPage = pageOf(Standing, 'StandingPage');

export const PastRelease = z
  .object({
    revision: z.int(),
    at: z.iso.datetime(),
    by: z.string(),
    note: z.string().optional(),
    forced: z.literal(true).optional(),
    moves: effectFields.moves,
    percent: z.int().describe('The share that it moved: 100 for all, and 0 if it ended a rollout.'),
    percentBefore: effectFields.percentBefore,
    back: z.array(ReleasedDocument).describe('A release of these takes it back. A label that it set anew would stay.'),
  })
  .meta({ id: 'PastRelease', description: 'What one write did to a label.' });
export type PastRelease = z.infer<typeof PastRelease>;

export const PastReleasePage = pageOf(PastRelease, 'PastReleasePage');
