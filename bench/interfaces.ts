import type { CompileRequest } from '../schemas/compile-request.js';
import { Format } from '../schemas/formats.js';
import { createClient } from '../src/client/index.js';
import { compile, configurationOf, type Bundle } from '../src/index.js';
import { promptc, scratchFile } from './command.js';
import type { Corpus } from './corpus.js';
import { storeOf } from './fixtures.js';
import { longHistory, spokenHistory } from './histories.js';
import { duration, interleaved, perSecond, printHeader, printRow, SCALES, timed } from './report.js';
import { withRig } from './rig.js';
import { STATE, storedCall, templateOf } from './workloads.js';
import { bodiesFile, wrk } from './wrk.js';

/** Each kind of compile through each interface. */
export function interfaces(corpus: Corpus): Promise<void> {
  return withRig(async (rig) => {
    const { service, url, key } = rig;
    const templates = SCALES.map((scale) => ({ name: `p${scale}`, prompt: templateOf(corpus.policy.repeat(scale)) }));
    const calls = Format.options.map((format) => storedCall(corpus, format));
    await service.ok('POST', '/v1/config/apply?label=live', { ...storeOf(20, 100), prompts: [...templates, ...calls] });
    const prompts = templates.map((template) => ({ ...template, prompt: `New. ${template.prompt}` }));
    await service.ok('POST', '/v1/config/apply', { prompts });
    const documents = prompts.map(({ name }) => ({ kind: 'prompt', id: name }));
    await service.ok('POST', '/v1/releases', { label: 'live', documents, percent: 50 });

    const config = configurationOf((await service.ok('GET', '/v1/config?history=true')) as Bundle);
    const [asking, local] = [createClient({ url, key }), createClient({ url, key, local: true })];
    const inProcess = [asking.compile, local.compile, (request: CompileRequest) => compile(request, config)];
    const stored = (name: string): CompileRequest => ({ chatAppId: 'app0', promptRef: { name }, state: STATE });
    const features: Record<string, (scale: number) => CompileRequest> = {
      'a stored template': (scale) => stored(`p${scale}`),
      'the same, in a rollout': (scale) => ({ ...stored(`p${scale}`), label: 'live', rolloutKey: 'one' }),
      'a call of 2,000 messages, cut': (scale) => ({
        ...stored('openai'),
        messages: longHistory(corpus, 2000 * scale),
      }),
    };
    for (const format of Format.options) {
      features[`a call of 50 messages, ${format}`] = (scale) => ({
        ...stored(format),
        messages: spokenHistory(corpus, format, 50 * scale),
        maxInputTokens: 'auto',
      });
    }

    printHeader('Usual size / ten times', 'HTTP', 'Client', 'Local client', 'Library', 'Command');
    for (const [name, requestOf] of Object.entries(features)) {
      const sizes: string[][] = [];
      for (const request of SCALES.map(requestOf)) {
        const file = bodiesFile([request]);
        const overHttp = async (): Promise<number> => (await wrk(rig, file, { seconds: 1, connections: 1 })).perSecond;
        const rates = await interleaved(3, [overHttp, ...inProcess.map((way) => () => perSecond(() => way(request)))]);
        const args = ['compile', '--request', scratchFile('json', JSON.stringify(request)), '--json', '--url', url];
        const [command] = await interleaved(3, [async () => 1000 / (await timed(() => promptc(args, key)))], 0);
        sizes.push([...rates, command as number].map(duration));
      }
      const [usual = [], large = []] = sizes;
      printRow(name, ...usual.map((time, way) => `${time.replace(' ms', '')} / ${large[way]}`));
    }
    await Promise.all([asking.close(), local.close()]);
  });
}
