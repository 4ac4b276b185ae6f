// One request serves the whole conversation. Only the state changes.
import { readFileSync } from 'node:fs';
import { compile } from 'promptc';

const request = JSON.parse(readFileSync(new URL('request.json', import.meta.url), 'utf8'));
const customer = { name: 'Sample Customer', orders: [{ id: 'A-1042', status: 'shipped' }] };
const states = {
  'Before verification': { customer },
  'After three failed attempts': { customer, attempts: 3 },
  'After verification': { customer, attempts: 3, verified: 'true' },
};

for (const [moment, state] of Object.entries(states)) {
  const { prompt, tokens, phases } = compile({ ...request, state });
  console.log(`=== ${moment} (phases: ${phases.join(', ') || 'none'}; ${tokens} tokens)\n${prompt}\n`);
}
