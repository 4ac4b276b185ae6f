import { z } from 'zod';
import { DotlessId, inert, strict, Text } from './common.js';

export const TagRef = strict({ scope: DotlessId, tag: DotlessId }).meta({
  id: 'TagRef',
  description: 'Names a tag.',
  examples: [{ scope: 'builtin', tag: 'chart' }],
});
export type TagRef = z.infer<typeof TagRef>;

export function tagId({ scope, tag }: TagRef): string {
  return `${scope}/${tag}`;
}

/** The four switches, in the order of their blocks. */
export const SWITCHES = [
  'includeOutputFormattingRequirements',
  'includeInstructionsForTags',
  'completeExampleInstructionLine',
  'jsonOnlyImperativeInstructionLine',
] as const;
export type SwitchName = (typeof SWITCHES)[number];

const enabled = z.boolean().optional().describe('Required unless `inherit` is true.');
const featureId = inert(z.string());
const wording = Text.optional().describe('Replaces the built-in wording.');

export const InstructionAssistance = strict({
  featureId,
  enabled,
  inherit: z.boolean().optional().describe('Takes what this layer leaves out from the layers below.'),
  includeOutputFormattingRequirements: z.union([z.boolean(), strict({ enabled, text: wording })]).optional(),
  includeInstructionsForTags: z.union([z.boolean(), strict({ enabled })]).optional(),
  completeExampleInstructionLine: z.union([z.boolean(), strict({ enabled, mdLine: wording })]).optional(),
  jsonOnlyImperativeInstructionLine: z.union([z.boolean(), strict({ enabled, line: wording })]).optional(),
})
  .superRefine((assistance, context) => {
    if (assistance.inherit) return;
    const require = (...path: string[]): void =>
      context.addIssue({ code: 'custom', path, message: 'required unless inherit is true' });
    if (assistance.enabled === undefined) require('enabled');
    for (const name of SWITCHES) {
      const setting = assistance[name];
      if (typeof setting === 'object' && setting.enabled === undefined) require(name, 'enabled');
    }
  })
  .meta({ id: 'InstructionAssistance', description: 'Switches and wording for the four blocks. Each is opt-in.' });
export type InstructionAssistance = z.infer<typeof InstructionAssistance>;

const tagSettings = {
  featureId,
  enabled: z.boolean().optional().describe('False turns every tag off.'),
  tagsEnabled: z.array(TagRef).optional().describe('In prompt order. The highest layer that gives the list wins.'),
  tagsDisabled: z.array(TagRef).optional().describe('Adds up over the layers.'),
};

export const Features = strict({
  agentInstructionAssistance: InstructionAssistance.optional(),
  tags: strict({
    ...tagSettings,
    tagsProhibited: z.never('only the site can prohibit tags; use tagsDisabled here').optional(),
  })
    .meta({ id: 'TagSettings', description: 'The tags that a layer turns on and off.' })
    .optional(),
}).meta({ id: 'Features', description: "One layer of configuration: a chat app's or a request's." });
export type Features = z.infer<typeof Features>;

export const SiteFeatures = strict({
  agentInstructionAssistance: InstructionAssistance.optional(),
  tags: strict({
    ...tagSettings,
    tagsProhibited: z.array(TagRef).optional().describe('No app, request or phase can enable these.'),
  })
    .meta({ id: 'SiteTagSettings', description: 'The tags that the site turns on, off, or prohibits.' })
    .optional(),
}).meta({ id: 'SiteFeatures', description: 'The lowest layer of configuration.' });
export type SiteFeatures = z.infer<typeof SiteFeatures>;
