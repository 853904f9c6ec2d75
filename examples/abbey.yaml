# One key and two locks: this level can be won, and it can be lost for good.
name: Abbey
start: cloister
goal: belfry
rooms:
  cloister:
  garden: {gives: key}
  nave:
  pantry:
  belfry:
doors:
  - {between: [cloister, garden]}
  - {between: [cloister, nave]}
  - {between: [cloister, pantry], spends: key}
  - {between: [nave, belfry], spends: key}
