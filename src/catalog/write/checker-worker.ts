import type { Impact } from '../../../schemas/bundle.js';
import { createCompiler } from '../../compiler/compile.js';
import { answerCalls } from '../../remote/answer-calls.js';
import { Mirror } from '../read/mirror.js';
import { Snapshot } from '../read/snapshot.js';
import { checkDocument } from './check-document.js';
import { impactOf } from './impact.js';
import { pack, readWriteBody, type BodyName, type PackedBody } from './write-bodies.js';

const compiler = createCompiler();
const mirror = new Mirror();
let before = Snapshot.EMPTY;

const calls = {
  advance: mirror.advance,
  checkDocument,
  readBody: (name: BodyName, bytes: Buffer): PackedBody => pack(name, readWriteBody(name, bytes)),
  keepAsBefore: (): void => void (before = mirror.snapshot),
  impactSinceBefore: (): Impact[] => impactOf(before, mirror.snapshot, compiler),
};
export type CheckerCalls = typeof calls;

answerCalls(calls);
