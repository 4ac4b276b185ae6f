// For a longer search: PROPERTY_RUNS=5000 PROPERTY_SEED=2 npm test -- test/providers/properties.test.js
import assert from 'node:assert/strict';
import * as ai from 'ai';
import fc from 'fast-check';
import t from 'tap';
import { aiSdkClient } from './ai-sdk-client.js';
import { APIS } from './calls.js';
import { startProvider } from './fake/provider.js';
import { checkSteadyCut, compileChecked } from './generated/invariants.js';
import { choicesFor, requestOf } from './generated/requests.js';
import { longScripts, scripts } from './generated/scripts.js';
import { brokenRules } from './rules/index.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 80);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const shares = fc.constantFrom(1, 0.7, 0.4, 0);

const provider = await startProvider(t);

function holds(name, numRuns, ...property) {
  const options = { seed, numRuns: Math.ceil(numRuns), includeErrorInReport: true };
  t.test(name, (t) => t.resolves(fc.assert(fc.asyncProperty(...property), options)));
}

for (const api of APIS) {
  holds(
    `${api}: any history is fitted and accepted`,
    RUNS,
    scripts,
    choicesFor(api),
    shares,
    async (script, choices, share) => {
      const { request: body, model, headers } = compileChecked(requestOf({ format: api, api }, script, choices), share);
      assert.deepEqual(brokenRules({ api, model, headers, body }), []);
    },
  );

  // Only the provider's package knows what these messages become, so they go through it.
  const client = aiSdkClient(ai, api, provider.url);
  holds(
    `ai-sdk for ${api}: any history is fitted and accepted`,
    RUNS / 4,
    scripts,
    choicesFor(api),
    shares,
    async (script, choices, share) => {
      await client.send(compileChecked(requestOf({ format: 'ai-sdk', api }, script, choices), share));
      const { system, systemInstruction } = provider.last.body;
      assert.doesNotMatch(JSON.stringify([system, systemInstruction]), /turn text/);
    },
  );
}

for (const [format, api] of [...APIS.map((api) => [api, api]), ['ai-sdk', 'anthropic']]) {
  holds(
    `${format}: the cut of a growing history holds still`,
    RUNS / 20,
    longScripts,
    choicesFor(api),
    async (script, choices) =>
      // Without tools, Bedrock gets a stand-in from the first call on, which is no part of the history's growth.
      checkSteadyCut(requestOf({ format, api }, script, { ...choices, toolsEnabled: undefined })),
  );
}
