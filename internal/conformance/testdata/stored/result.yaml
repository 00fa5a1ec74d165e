tool_call:
    - fname: ship
      arguments:
        zip: "02134"
        kilos: 1.10
        note: |-
            no
            rush
        gift: null
    - fname: track
      arguments: {}
