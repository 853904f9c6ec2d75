# A key that is spent, a lever that can be pulled back, and a door that leads one way.
name: Sunken shrine
start: porch
goal: altar
rooms:
  porch:
  well: {gives: key}
  hall:
  crypt: {gives: lamp}
  pump room:
    actions:
      - {name: pull the lever, toggles: flood}
  altar: {needs: lamp}
doors:
  - {between: [porch, well]}
  - {between: [porch, hall], spends: key}
  - {between: [hall, crypt], needs: not flood}
  - {between: [hall, pump room], cost: 3}
  - {from: hall, to: altar, needs: flood}
