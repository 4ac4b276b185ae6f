import { ADMIN_KEY } from '../harness/client.js';
import { promptc, scratchFile } from './command.js';
import type { Corpus } from './corpus.js';
import { interleaved, printHeader, printRow, SCALES, timed } from './report.js';
import { withRig } from './rig.js';
import { STATE, templateOf } from './workloads.js';

const PROMPTS = 100;

/** The commands that take many prompts. */
export function commands(corpus: Corpus): Promise<void> {
  return withRig(async ({ url }) => {
    let edits = 0;
    const tests = Array.from({ length: 10 }, (_, index) => ({
      name: `t${index}`,
      request: { state: { ...STATE, holderTicket: index } },
      expect: { contains: [STATE.holderPlan] },
    }));
    const tested = (texts: string[]): string => {
      const prompts = texts.map((text, index) => ({ name: `p${index}`, prompt: `${++edits} ${text}`, tests }));
      return scratchFile('json', JSON.stringify({ prompts }));
    };
    const asDotprompt = (text: string): string => scratchFile('prompt', `---\nmodel: openai/gpt-5\n---\n${text}`);
    const asLangfuse = (prompt: string, index: number): object => ({
      name: `p${index}`,
      version: 1,
      type: 'text',
      prompt,
    });
    const argumentsOf: Record<string, (texts: string[]) => string[]> = {
      'import, from Dotprompt': (texts) => ['import', ...texts.map(asDotprompt)],
      'import, from Langfuse': (texts) => ['import', scratchFile('json', JSON.stringify(texts.map(asLangfuse)))],
      'test, offline, with 10 tests each': (texts) => ['test', tested(texts)],
      'apply --label, with those tests': (texts) => ['apply', tested(texts), '--label', 'live', '--url', url],
    };
    printHeader('Command', '100 prompts', '1,000 prompts');
    for (const [name, argumentsFor] of Object.entries(argumentsOf)) {
      const times: number[] = [];
      for (const scale of SCALES) {
        const measure = (): Promise<number> => {
          const args = argumentsFor(corpus.prompts(PROMPTS * scale).map(templateOf));
          return timed(() => promptc(args, ADMIN_KEY));
        };
        times.push(...(await interleaved(3, [measure], 0)));
      }
      printRow(name, ...times.map((time) => `${time} ms`));
    }
  });
}
