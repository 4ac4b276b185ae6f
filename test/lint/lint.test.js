import fc from 'fast-check';
import t from 'tap';
import { compile, configurationOf, lint } from '../../src/index.ts';
import { api } from '../support/api.js';
import { blocks, expectFindings, findingsOf, words } from './support.js';

const generate = (template) => ({ nodes: [{ name: 'g', type: 'generate', template }] });

t.test('a finding says what, where and how to mend it', async (t) => {
  t.strictSame(findingsOf({ phases: [{ name: 'late', when: { late: true }, append: 'a\r\n {{#if b}}' }] }), [
    {
      code: 'template_syntax',
      severity: 'error',
      message:
        '"{{#if b}}" is never closed. Add "{{/if}}". To keep it as text, put it after {{=<% %>=}}, or in a prompt with syntax: "text".',
      line: 2,
      column: 2,
      source: { kind: 'phase', name: 'late' },
      field: ['phases', 0, 'append'],
    },
  ]);
});

t.test('what would fail a compile is found once, also where this state does not lead', async (t) => {
  const ghost = { scope: 'a', tag: 'ghost' };
  expectFindings(t, [
    [{ prompt: '{{/a}}', partials: { p: '{{a | b}}' } }, 'template_syntax prompt 1:1', 'foreign_syntax partials.p 1:1'],
    [{ workflow: generate({ default: '', de: '{{#a}}' }) }, 'template_syntax workflow.nodes.0.template.de 1:1'],
    [{ state: { _instructions_override: 'a {{>p}}' } }, 'template_syntax state._instructions_override 1:3'],
    [{ defaults: { k: '{{#a}}' }, templateKeys: ['k'] }, 'template_syntax defaults.k 1:1'],
    [{ prompt: '{{#a}}{{> ghost}}{{/a}}', state: {} }, 'missing_variable prompt 1:7'],
    [{ prompt: '{{#if a}}b{{/if}}' }, 'ambiguous_syntax prompt 1:11'],
    [{ workflow: { start: 'ghost', nodes: [] } }, 'invalid_workflow workflow.start'],
    [{ features: blocks([ghost]) }, 'unknown_tag features.tags.tagsEnabled.0'],
    [
      { phases: [{ name: 'p', when: { a: 1 }, append: '', tagsEnabled: [ghost] }] },
      'unknown_tag phases.0.tagsEnabled.0',
    ],
    [{ prompt: '{{a}} b c', state: {}, maxTokens: 1 }, 'over_budget maxTokens'],
    [{ prompt: '{{>p}}', partials: { p: '{{>p}}' } }, 'limit_exceeded partials.p 1:1'],
    [{ prompt: 'a'.repeat(300_000) }, 'limit_exceeded'],
    [{ prompt: '{{id}}', state: { id: 2 ** 60 } }, 'unsafe_integer prompt 1:1'],
    [{ messages: [{ role: 'user', parts: [{ text: 'a' }] }] }, 'invalid_request messages.0'],
  ]);
});

t.test('missing state is no finding', async (t) => {
  expectFindings(t, [[{ prompt: '{{a.b}} {c} {{slot.d}} {{_instructions_override}}', syntax: 'template' }]]);
});

t.test('stored prompts and their partials are read', async (t) => {
  const config = configurationOf({
    prompts: [
      { name: 'main', prompt: '{{#a}}{{> outer}}{{/a}}' },
      { name: 'outer', prompt: '{{b}} {{> inner}}' },
      { name: 'inner', prompt: '{{c}}\n{{tag-instruction}}', syntax: 'text' },
    ],
  });
  const { findings, variables } = lint({ promptRef: { name: 'main' } }, config);
  t.match(findings, [{ code: 'misspelled_placeholder', line: 2, source: { kind: 'partial', name: 'inner' } }]);
  t.strictSame([findings.length, findings[0].field, variables], [1, undefined, ['a', 'b']]);
});

t.test('variables', async (t) => {
  const request = {
    prompt:
      '{{#if a}}{{b.c}}{{else if d}}{e}{{/if}}{{#each f}}{{this}}{{@index}}{{g}}{{/each}}{{tag-instructions}}{{a}}',
    phases: [{ name: 'p', when: [{ step: 1 }], append: '{{{h}}}' }],
    workflow: generate({ default: '', de: '{{i}}' }),
    state: { _instructions_override: '{{j}}' },
  };
  t.strictSame(lint(request).variables, ['a', 'b.c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'step']);
  t.strictSame(lint({ prompt: '{a} {{b}}', state: {}, singleBraces: false }).variables, ['b']);
});

t.test('errors come first, and a rule stops at 50 findings', async (t) => {
  const findings = findingsOf({ prompt: '{{tag-instruction}}\n'.repeat(500), maxTokens: 1, syntax: 'text' });
  t.strictSame(
    findings.map(({ code }) => code),
    ['over_budget', ...Array(50).fill('misspelled_placeholder'), 'too_many_findings'],
  );
});

t.test('lint has an error whenever a compile fails', async (t) => {
  const tags = ['{{#a}}', '{{/a}}', '{{^a}}', '{{else}}', '{{>p}}', '{{a}}', '{{a|b}}', '{% if a %}', '{{k}}', '{a}'];
  const text = fc
    .array(fc.constantFrom(...tags, '{{prompt-assistance}}', '\n', 'x'), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const requests = fc.record(
    {
      prompt: text,
      partials: fc.record({ p: text }),
      state: fc.record({ a: fc.boolean(), k: text }),
      phases: fc.array(
        text.map((append) => ({ name: 'p', when: { a: true }, append })),
        { maxLength: 2 },
      ),
      maxTokens: fc.nat(10),
    },
    { requiredKeys: ['prompt'] },
  );
  const property = fc.property(requests, (generated) => {
    const request = { ...generated, onMissing: 'empty', templateKeys: ['k'] };
    const errors = findingsOf(request).filter(({ severity }) => severity === 'error');
    try {
      return compile(request).tokens >= 0;
    } catch (error) {
      return errors.some(({ code }) => code === error.code);
    }
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1000 }));
});

t.test('over HTTP', async (t) => {
  const { call, ok } = await api(t);
  const refusal = async (...parameters) => {
    const { status, body } = await call(...parameters);
    return [status, body.code, body.field];
  };
  t.match(await ok('POST', '/v1/lint', { prompt: '{{#a}}', state: {} }), { findings: [{ code: 'template_syntax' }] });
  t.match(await ok('POST', '/v1/lint', { prompt: words(30_000) }), { findings: [{ code: 'long_prompt' }] });
  t.same(await refusal('POST', '/v1/lint', { chatAppId: 'ghost', prompt: '' }), [404, 'unknown_app', undefined]);
  t.same(await refusal('POST', '/v1/lint', { promptRef: { name: 'ghost' } }), [404, 'unknown_prompt', undefined]);
  t.same(await refusal('PUT', '/v1/tags/a/card', { contentSchema: { pattern: '(?=a)' } }), [
    400,
    'invalid_request',
    ['contentSchema', 'pattern'],
  ]);

  // The long reply goes to the worker thread. Both must see a changed schema at once.
  for (const [type, expected] of [
    ['object', true],
    ['array', false],
  ]) {
    await ok('PUT', '/v1/tags/a/card', { usageMode: 'global', contentSchema: { type } });
    for (const reply of ['<card>{}</card>', `${words(30_000)}<card>{}</card>`]) {
      t.equal((await ok('POST', '/v1/verify', { reply })).ok, expected);
    }
  }
});

t.test('phases that test long ids as strings are compared without a fault', async (t) => {
  const phases = ['10000000000000000', '20000000000000000'].map((id) => ({ name: id, when: { id }, replace: id }));
  t.strictSame(findingsOf({ prompt: 'A', phases }), []);
});
