# yaml-language-server: $schema=../../config.schema.json
site:
  features:
    agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true }

tags:
  - scope: shop
    tag: refund
    llmInstructionsMd: Offer a refund as <refund>ORDER</refund>, within 30 days.

apps:
  - chatAppId: shop
    features:
      tags: { tagsEnabled: [{ scope: shop, tag: refund }] }

prompts:
  - name: support
    prompt: You help {{name}}.
    tests:
      - name: knows the refund rule
        request: { chatAppId: shop, state: { name: Kim } }
        expect: { contains: [Kim, <refund>], maxTokens: 100 }
