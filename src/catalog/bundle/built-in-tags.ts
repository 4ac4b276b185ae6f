import type { Tag } from '../../../schemas/documents.js';

const CHART_TYPES = ['bar', 'line', 'pie', 'doughnut', 'radar', 'polarArea', 'scatter', 'bubble'];

export const BUILT_IN_TAGS: readonly Tag[] = [
  {
    scope: 'builtin',
    tag: 'chart',
    tagTitle: 'Charts',
    description: 'A Chart.js 4 chart.',
    shortTagEx: '<chart>{"type":"bar","data":{"labels":["A","B"],"datasets":[{"label":"Count","data":[3,5]}]}}</chart>',
    llmInstructionsMd: [
      'When a chart makes numbers clearer, write a Chart.js 4 configuration as JSON inside a `chart` tag.',
      `- Give \`type\` (${CHART_TYPES.join(', ')}) and \`data\`. \`options\` is optional.`,
      '- Write JSON only: no functions, comments or code fence.',
      '- Chart only numbers that you were given or worked out, and label each dataset with its unit.',
      '',
      'Example: <chart>{"type":"line","data":{"labels":["Q1","Q2"],"datasets":[{"label":"Sales (EUR)","data":[120,150]}]}}</chart>',
    ].join('\n'),
    contentSchema: {
      type: 'object',
      required: ['type', 'data'],
      properties: {
        type: { enum: CHART_TYPES },
        data: {
          type: 'object',
          required: ['datasets'],
          properties: {
            labels: { type: 'array' },
            datasets: { type: 'array', minItems: 1, items: { type: 'object', required: ['data'] } },
          },
        },
        options: { type: 'object' },
      },
    },
  },
  {
    scope: 'builtin',
    tag: 'image',
    tagTitle: 'Images',
    description: 'An image, by its URL.',
    shortTagEx: '<image>https://example.com/photo.png</image>',
    llmInstructionsMd: [
      'To show an image, write its URL, and nothing else, inside an `image` tag.',
      '- Use only a URL from the conversation or from a tool result. Never make one up.',
      '',
      'Example: <image>https://example.com/map.png</image>',
    ].join('\n'),
  },
  {
    scope: 'builtin',
    tag: 'prompt',
    tagTitle: 'Follow-up suggestions',
    description: 'A follow-up that the user can send with one click.',
    shortTagEx: '<prompt>Tell me more</prompt>',
    llmInstructionsMd: [
      'To suggest what the user could ask next, write each suggestion inside its own `prompt` tag, at the end of your reply.',
      "- A click sends the text as the user's next message, so write it in their voice and language, as plain text.",
      '- Offer at most three, and only ones that you can help with.',
      '',
      'Example: <prompt>Compare this with last year</prompt>',
    ].join('\n'),
  },
  {
    scope: 'builtin',
    tag: 'download',
    tagTitle: 'Downloads',
    description: 'A button that downloads a file.',
    shortTagEx: '<download>{"url":"https://example.com/report.pdf","title":"Report"}</download>',
    llmInstructionsMd: [
      'To offer a file, write a JSON object inside a `download` tag, with its `url` and a short `title` for the button.',
      '- Use only a URL from the conversation or from a tool result. Never make one up.',
      '',
      'Example: <download>{"url":"https://example.com/invoice.pdf","title":"Invoice for March"}</download>',
    ].join('\n'),
    contentSchema: {
      type: 'object',
      required: ['url'],
      properties: { url: { type: 'string', minLength: 1 }, title: { type: 'string' } },
    },
  },
];
