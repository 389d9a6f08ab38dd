- topology: flat
  cluster_default: true
  flat: true
- topology: racks
  block:
    block_sizes: [4]
    blocks:
      - {block: rack1, nodes: "gpu[1-4]"}
      - {block: rack2, nodes: "gpu[5-8]"}
      - {block: rack3, nodes: "gpu[9-12]"}
