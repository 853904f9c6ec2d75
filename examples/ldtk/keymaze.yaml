# What the things in belfry.ldtk do.
world: true
legend:
  - {match: {class: Player}, is: start}
  - {match: {class: Bell}, is: exit}
  - {match: {class: Key}, gives: "key_{colour}"}
  - {match: {class: Gate, colour: "?*"}, needs: "key_{colour}"}
  - {match: {class: Lever}, opens: targets, adjacent: true}
  - {match: {layer: Walls}, is: wall}
