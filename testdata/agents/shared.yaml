# yaml-language-server: $schema=../../docs/agents.schema.json
chat_model_connections:
  - name: local
    clazz: ollama
    base_url: http://localhost:11434

subagents:
  - name: courier
    clazz: shop.remote.CourierSetup
    description: Finds out where a parcel is.
    input_schema: '{"type": "object", "properties": {"parcel": {"type": "string"}}, "required": ["parcel"]}'
    retries: 3

agents:
  - name: ledger
    description: Keeps the books.
    actions:
      - name: book
        type: java
        function: com.shop.Ledger:book
        trigger_conditions: [input]
