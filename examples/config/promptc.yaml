# yaml-language-server: $schema=../../config.schema.json
site:
  features:
    agentInstructionAssistance:
      enabled: true
      includeOutputFormattingRequirements: true
      includeInstructionsForTags: true

tags:
  - scope: shop
    tag: order
    tagTitle: Order cards
    priority: 10
    llmInstructionsMd: |
      To show an order, write its number inside an `order` tag.

      Example: <order>A-1042</order>

apps:
  - chatAppId: shop
    title: Café shop
    features:
      tags:
        tagsEnabled:
          - { scope: shop, tag: order }
          - { scope: builtin, tag: prompt }

prompts:
  - name: tone
    description: Included by the other prompts.
    prompt: |
      Be brief, and answer in the customer's language.

  - name: support
    prompt: |
      You are the assistant of a coffee shop.
      {{> tone}}

      {{prompt-assistance}}

      You are helping {{name}}.
    defaults:
      name: a customer
    phases:
      - name: unverified
        when: { verified: false }
        append: Ask for an order number before you discuss an order.
