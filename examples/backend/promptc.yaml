apps:
  - chatAppId: shop
    features:
      agentInstructionAssistance:
        enabled: true
        includeOutputFormattingRequirements: true
        includeInstructionsForTags: true
      tags:
        tagsEnabled: [{ scope: builtin, tag: chart }]

prompts:
  - name: sales
    model: gpt-5
    prompt: You explain a bicycle shop's sales. Look every figure up.
    turn: You are talking to {{user}}.
    maxInputTokens: auto
    tools:
      - name: sales_by_quarter
        description: Gives the bicycles sold in each quarter of a year.
        parameters: { type: object, properties: { year: { type: integer } }, required: [year] }
