# yaml-language-server: $schema=../../docs/agents.schema.json
agents:
  - name: desk
    description: Answers customers.
    prompts:
      - name: greeting
        messages:
          - role: system
            content: |
              You work at the help desk of a shop.
              Be brief.
          - content: "{question}"
    tools:
      - name: find_order
        function: shop.orders:find
        injected_args:
          customer_id: {source: config}
    chat_model_setups:
      - name: brain
        clazz: ollama
        connection: local
        model: qwen3:8b
        temperature: 0.2
        prompt: greeting
        tools: [find_order]
        subagents: [money_back, courier]
    subagents:
      - name: money_back
        agent: refunds
        description: Gives a customer money back.
        input_schema:
          type: object
          properties:
            order: {type: string}
            cents: {type: integer, minimum: 1}
          required: [order, cents]
    actions:
      - log_input
      - name: reply
        function: shop.desk:reply
        trigger_conditions: [chat_response]

  - name: refunds
    subagents:
      - {name: books, agent: ledger}
    actions: [log_input]

actions:
  - name: log_input
    function: shop.audit:log
    trigger_conditions: [input]
