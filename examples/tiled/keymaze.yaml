# What the things in cellar.tmx do.
legend:
  - {match: {class: Player}, is: start}
  - {match: {class: Stairs}, is: exit}
  - {match: {class: Key}, gives: key}
  - {match: {class: Door}, spends: key}
  - {match: {class: Barrel}, is: wall}
  - {match: {layer: Walls}, is: wall}
