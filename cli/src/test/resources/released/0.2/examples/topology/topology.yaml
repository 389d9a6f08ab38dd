---
- topology: hpc
  cluster_default: true
  tree:
    switches:
      - switch: leaf1
        nodes: hpc-[1-6]
      - switch: leaf2
        nodes: hpc-[7-12]
      - switch: spine
        children: leaf[1-2]
- topology: gpu
  cluster_default: false
  block:
    block_sizes:
      - 18
      - 36
    blocks:
      - block: rack1
        nodes: gpu-[1-12,31-36]
      - block: rack2
        nodes: gpu-[13-30]
