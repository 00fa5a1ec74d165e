agents:
  - name: desk
    tools:
      - {name: find_order, function: shop.orders.find}
    subagents:
      - {name: money_back, agent: refnds}
  - name: refunds
