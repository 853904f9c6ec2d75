# A map with a legend of its own. Whoever drops down the shaft without the key is stuck.
name: Old mine
map: |
  #################
  #@....#....k#...#
  #.###.#.#####.>.#
  #...#...#...#...#
  ###v#####.#.##D##
  #.........#.....#
  #################
legend:
  k: {gives: key}
  D: {spends: key}
  v: {one_way: down}
