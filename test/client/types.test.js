import { resolve } from 'node:path';
import t from 'tap';
import ts from 'typescript';

const FILE = resolve('test/client/types.mts');

// Both programs read the same large declarations.
const host = { ...ts.createCompilerHost({}), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
const [parsed, plain] = [new Map(), { ...host }];
host.getSourceFile = (path, ...rest) =>
  parsed.get(path) ?? parsed.set(path, plain.getSourceFile(path, ...rest)).get(path);

for (const ai of ['ai', 'ai-7']) {
  t.test(`messages and requests fit each SDK with no cast, with ${ai} as the AI SDK`, async (t) => {
    const options = {
      strict: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
      types: ['node'],
      paths: { ai: [resolve(`node_modules/${ai}/dist/index.d.ts`)] },
    };
    const program = ts.createProgram([FILE], options, host);
    t.ok(program.getSourceFile(options.paths.ai[0]));
    const faults = program.getSemanticDiagnostics(program.getSourceFile(FILE));
    t.equal(ts.formatDiagnostics(faults, host), '');
  });
}
