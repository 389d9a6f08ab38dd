blueprint_name: demo
vars:
  project_id: # not needed for a simulation
  deployment_name: demo
  region: us-central1
  zone: us-central1-a
  nodes: 24
  vm_for_each_job: false
deployment_groups:
  - group: primary
    modules:
      - id: network
        source: modules/network/vpc
      - id: c2d
        source: community/modules/compute/schedmd-slurm-gcp-v6-nodeset
        use: [network]
        settings:
          machine_type: c2d-highcpu-16
          advanced_machine_features: {threads_per_core: 2}
          node_count_dynamic_max: $(vars.nodes)
      - id: compute
        source: community/modules/compute/schedmd-slurm-gcp-v6-partition
        use: [c2d]
        settings:
          partition_name: compute
          is_default: true
          exclusive: $(vars.vm_for_each_job)
      - id: controller
        source: community/modules/scheduler/schedmd-slurm-gcp-v6-controller
        use: [network, compute]
