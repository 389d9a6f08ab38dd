- match: {partition: knl}
  set: -p cpu
  unset: constraint
- rename: {gres: {"gpu:v100": "gpu:a100"}}
