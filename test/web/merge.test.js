import fc from 'fast-check';
import t from 'tap';
import { merge } from '../../web/merge/merge.ts';
import { tagRef } from '../support/api.js';

const text = (...lines) => ({ prompt: lines.join('\n') });
const tags = (list, ...names) => ({ features: { tags: { [list]: names.map((name) => tagRef(`s/${name}`)) } } });
const blocks = (settings) => ({ features: { agentInstructionAssistance: settings } });
const json = (setting, more = { enabled: true }) => blocks({ ...more, jsonOnlyImperativeInstructionLine: setting });
const said = (...contents) => ({ chat: contents.map((content) => ({ role: 'user', content })) });
const phases = (...list) => ({ phases: list.map((each) => ({ name: each[0], append: each.slice(1) })) });

t.test('changes to different things are all kept, whoever made which', async (t) => {
  const cases = {
    'neighbouring lines': [text('a', 'b'), text('A', 'b'), text('a', 'B'), text('A', 'B')],
    'a line, and one added after it': [text('a'), text('A'), text('a', 'b'), text('A', 'b')],
    'a removed line beside a changed one': [text('a', 'b', 'c'), text('a', 'c'), text('a', 'b', 'C'), text('a', 'C')],
    'lines that end in CRLF': [
      text('a\r', 'b\r', ''),
      text('A\r', 'b\r', ''),
      text('a\r', 'B\r', ''),
      text('A\r', 'B\r', ''),
    ],
    'the same change': [text('a', 'b'), text('a', 'B'), text('a', 'B'), text('a', 'B')],
    'an emptied list, and an item added to it': [
      tags('tagsDisabled', 'a'),
      {},
      tags('tagsDisabled', 'a', 'b'),
      tags('tagsDisabled', 'b'),
    ],
    'an emptied list, and another list': [
      tags('tagsDisabled', 'a'),
      {},
      { features: { tags: { ...tags('tagsDisabled', 'a').features.tags, enabled: false } } },
      { features: { tags: { enabled: false } } },
    ],
    'each removes another item': [
      tags('tagsDisabled', 'a', 'b', 'c'),
      tags('tagsDisabled', 'b', 'c'),
      tags('tagsDisabled', 'a', 'c'),
      tags('tagsDisabled', 'c'),
    ],
    'a new order, and a new item': [
      tags('tagsEnabled', 'a', 'b'),
      tags('tagsEnabled', 'b', 'a'),
      tags('tagsEnabled', 'c', 'a', 'b'),
      tags('tagsEnabled', 'c', 'b', 'a'),
    ],
    'a new order, and an edited item': [phases('a1', 'b1'), phases('b1', 'a1'), phases('a2', 'b1'), phases('b1', 'a2')],
    'lines of one item': [phases('a1\n2'), phases('aX\n2'), phases('a1\nY'), phases('aX\nY')],
    'the same string, added by both': [
      { guidanceTools: ['a'] },
      { guidanceTools: ['a', 'y'] },
      { guidanceTools: ['x', 'y'] },
      { guidanceTools: ['x', 'y'] },
    ],
    'items without names': [said('a', 'b'), said('A', 'b'), said('a', 'B'), said('A', 'B')],
    'lines of an item without a name': [said('a\nb'), said('A\nb'), said('a\nB'), said('A\nB')],
    'a wording and its switch': [
      json(true),
      json({ enabled: true, line: 'L' }),
      json(false),
      json({ enabled: false, line: 'L' }),
    ],
    'a wording and a switch that was left out': [
      blocks({ enabled: true }),
      json({ enabled: false, line: 'L' }),
      json(true),
      json({ enabled: true, line: 'L' }),
    ],
    'the same, where there were no settings': [
      {},
      json({ enabled: false, line: 'L' }, { enabled: false }),
      json(true),
      json({ enabled: true, line: 'L' }),
    ],
    'a removed wording and its switch': [
      json({ enabled: true, line: 'L' }),
      json(true),
      json({ enabled: false, line: 'L' }),
      json(false),
    ],
    'a wording in a layer that inherits': [
      blocks({ inherit: true }),
      json({ line: 'L' }, { inherit: true }),
      blocks({ inherit: true, includeInstructionsForTags: false }),
      json({ line: 'L' }, { inherit: true, includeInstructionsForTags: false }),
    ],
  };
  for (const [name, [base, one, other, merged]] of Object.entries(cases)) {
    t.strictSame(merge('site', { base, mine: one, theirs: other }), { merged, clashes: [] }, name);
    t.strictSame(merge('site', { base, mine: other, theirs: one }), { merged, clashes: [] }, `${name}, swapped`);
  }
  const added = merge('app', {
    base: tags('tagsEnabled', 'a'),
    mine: tags('tagsEnabled', 'a', 'b'),
    theirs: tags('tagsEnabled', 'a', 'c'),
  });
  t.strictSame(added.merged, tags('tagsEnabled', 'a', 'c', 'b'));
});

t.test('a real clash is reported, and each pick gives that side', async (t) => {
  const cases = {
    prompt: [text('a', 'b'), text('a', 'mine'), text('a', 'theirs')],
    title: [{}, { title: 'Mine' }, { title: 'Theirs' }],
    'phases.a': [phases('a1', 'b1'), phases('b1'), phases('a2', 'b1')],
    'phases.the order': [phases('a', 'b', 'c'), phases('b', 'a', 'c'), phases('a', 'c', 'b')],
    outputSchema: [{ outputSchema: { type: 'object' } }, {}, { outputSchema: { type: 'object', title: 'T' } }],
    'features.tags.tagsEnabled': [tags('tagsEnabled', 'a'), {}, tags('tagsEnabled', 'a', 'b')],
    'features.agentInstructionAssistance': [json(true), {}, json(false)],
  };
  for (const [path, [base, mine, theirs]] of Object.entries(cases)) {
    const outcome = (pick) => merge('app', { base, mine, theirs }, [pick]);
    t.strictSame(
      [outcome().clashes.map((clash) => clash.path.join('.')), outcome('mine').merged, outcome('theirs').merged],
      [[path], mine, theirs],
      path,
    );
  }
  const clashesOf = (mine, theirs) => merge('app', { base: {}, mine, theirs }).clashes.map(({ path }) => path.at(-1));
  t.strictSame(clashesOf(json(true), blocks({ enabled: false })), ['enabled'], 'an app that had not decided');
  t.strictSame(clashesOf(json(true), blocks({ inherit: true })), ['agentInstructionAssistance']);
  t.strictSame(clashesOf(tags('tagsEnabled'), tags('tagsEnabled', 'a')), ['tagsEnabled']);
  const both = merge('prompt', { base: text('a'), mine: text('a', 'mine'), theirs: text('a', 'theirs') }, ['both']);
  t.match(both, { merged: text('a', 'theirs', 'mine'), clashes: [{ line: 2 }] });
});

t.test('a new order of the keys of a schema is a change', async (t) => {
  const [base, mine, theirs] = [
    { a: 1, b: 1 },
    { b: 1, a: 1 },
    { a: 2, b: 1 },
  ].map((outputSchema) => ({ outputSchema }));
  t.equal(JSON.stringify(merge('prompt', { base, mine, theirs }).merged), '{"outputSchema":{"b":1,"a":2}}');
});

t.test('whichever lines each side rewrites, no change is lost without a clash', async (t) => {
  const authors = fc.array(fc.constantFrom('nobody', 'mine', 'theirs', 'both'), { minLength: 2, maxLength: 12 });
  const property = fc.property(authors, (lines) => {
    const by = (...sides) => text(...lines.map((who, at) => (sides.includes(who) ? `${sides[0]} ${at}` : `${at}`)));
    const { merged, clashes } = merge('prompt', { base: by(), mine: by('mine', 'both'), theirs: by('theirs', 'both') });
    if (lines.includes('both')) return clashes.length > 0;
    return (
      clashes.length === 0 &&
      merged.prompt === lines.map((who, at) => (who === 'nobody' ? at : `${who} ${at}`)).join('\n')
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1000 }));
});
