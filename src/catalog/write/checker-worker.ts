import type { TestReport, TestRequest } from '../../../schemas/tests.js';
import { createCompiler } from '../../compiler/compile.js';
import { answerCalls } from '../../remote/answer-calls.js';
import type { Change } from '../../store/change.js';
import { Mirror } from '../read/mirror.js';
import { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';
import { checkDocument } from './check-document.js';
import { effectsOf, type Effects } from './impact.js';
import { runTests, runTrial } from './run-tests.js';
import type { Trial } from './trials.js';
import type { Outcome } from './verdict.js';
import { pack, readWriteBody, type BodyName, type PackedBody } from './write-bodies.js';

const compiler = createCompiler();
const mirror = new Mirror();
/** What a write would make of the mirror. It is kept apart, since the write may never be committed. */
let after = Snapshot.EMPTY;

const calls = {
  advance: mirror.advance,
  checkDocument,
  readBody: (name: BodyName, bytes: Buffer): PackedBody => pack(name, readWriteBody(name, bytes)),
  stage(changes: readonly Change[], on: 'empty' | 'mirror' | 'staged'): void {
    after = { empty: Snapshot.EMPTY, mirror: mirror.snapshot, staged: after }[on].advance(changes);
  },
  effects: (label: string | undefined): Effects => effectsOf(mirror.snapshot, after, label, compiler),
  runTrials: (trials: readonly Trial[]): Outcome[] =>
    trials.map((trial) => runTrial(trial, mirror.snapshot, after, compiler)),
  runTests: (request: TestRequest, past: readonly Change<'prompt'>[]): TestReport =>
    runTests(request, View.of(mirror.snapshot, request, past), compiler),
};
export type CheckerCalls = typeof calls;

answerCalls(calls);
