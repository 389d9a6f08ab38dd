package org.slurmtwin.cloud.gcp;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.ProductConf;

/**
 * A nodeset of VMs that Slurm powers up and down. Its static nodes come first.
 *
 * @param flex whether its VMs come through the Dynamic Workload Scheduler
 * @param inBlocks whether it has NVLink domains that the Toolkit declares as blocks
 */
record Nodeset(
    String name,
    Bucket bucket,
    int staticCount,
    String gpuType,
    long defaultMemoryPerCpuMb,
    String region,
    boolean spot,
    boolean flex,
    boolean reserved,
    boolean inBlocks,
    ProductConf.Line line) {
  static final List<String> KEYS =
      List.of(
          "machine_type",
          "node_count_static",
          "node_count_dynamic_max",
          "node_conf",
          "advanced_machine_features",
          "guest_accelerator",
          "enable_spot_vm",
          "enable_placement",
          "preemptible",
          "accelerator_topology");
  private static final List<String> SIMILAR_KEYS = List.of("enable_shielded_vm");

  static Optional<Nodeset> read(BlueprintModule module, String name, String prefix, Sizes sizes) {
    module.refuseSlips(KEYS, SIMILAR_KEYS);
    Fields fields = module.fields();
    for (String removed : List.of("enable_smt", "disable_smt", "instance_template")) {
      Tree old = module.tree().get("settings").get(removed);
      if (old.isPresent()) {
        fields.findings.fatal(
            "unknown-key",
            old.place(),
            "the Toolkit no longer takes " + removed,
            "set machine_type and advanced_machine_features.threads_per_core instead");
      }
    }
    int fixed = (int) module.whole("node_count_static", 0, CloudCluster.MAX_NODES, 0);
    int count = fixed + (int) module.whole("node_count_dynamic_max", 0, CloudCluster.MAX_NODES, 10);
    Optional<Machine> read = Machine.read(module, sizes);
    if (count == 0) {
      fields.findings.throwIfFatal(); // a count that is unknown reads as 0 too
      fields.findings.fatal(
          "bad-value",
          module.tree().place(),
          module.id() + " has no nodes",
          "raise node_count_static or node_count_dynamic_max");
    }
    if (read.isEmpty() || count == 0) {
      return Optional.empty();
    }
    Machine machine = read.get();
    ConfKeys own = ConfKeys.read(module.setting("node_conf"), module.title("node_conf"), fields);
    boolean placed = module.flag("enable_placement", true) && machine.allowsPlacement();
    boolean nvlink = module.text("accelerator_topology", "").equals("1x72");
    var bucket =
        new Bucket(
            machine.size(),
            List.of(),
            prefix,
            0,
            count,
            shape(machine, own),
            placed ? name : "",
            nvlink,
            placed
                ? List.of(
                    new Limit(
                        Limit.Scope.PLACEMENT_GROUP,
                        name,
                        Limit.Unit.VMS,
                        CloudCluster.MAX_NODES,
                        0))
                : List.of());
    int gpus = machine.size().gpus();
    ConfKeys keys =
        new ConfKeys()
            .set("NodeName", bucket.hostlist())
            .set("State", "CLOUD")
            .set("RealMemory", machine.realMemoryMb())
            .set("Boards", 1)
            .set("SocketsPerBoard", machine.sockets())
            .set(
                "CoresPerSocket",
                Math.max(1, machine.cpus() / machine.threadsPerCore() / machine.sockets()))
            .set("ThreadsPerCore", machine.threadsPerCore())
            .set("CPUs", machine.cpus())
            .set("Gres", gpus == 0 ? "" : "gpu:" + gpus)
            .setAll(own);
    // A reservation whose name is left to be filled in counts, as no such blueprint deploys
    // without.
    Tree reservation = module.setting("reservation_name");
    boolean reserved =
        !module.optionalText("reservation_name").isEmpty() || (nvlink && reservation.isPresent());
    Tree flex = module.record("dws_flex");
    return Optional.of(
        new Nodeset(
            name,
            bucket,
            fixed,
            machine.gpuType(),
            Math.max(
                100, (machine.realMemoryMb() - own.number("MemSpecLimit", 0)) / machine.cpus()),
            module.optionalText("region"),
            module.flag("enable_spot_vm", false) || module.flag("preemptible", false),
            flex.isPresent()
                && fields.flag(flex.get("enabled"), module.title("dws_flex.enabled"), true),
            reserved || !module.optionalText("future_reservation").isEmpty(),
            nvlink && reserved,
            keys.line()));
  }

  /** Returns a run of its nodes as a hostlist. */
  String nodes(int first, int count) {
    return bucket.namePrefix()
        + (count == 1 ? "" + first : "[" + first + "-" + (first + count - 1) + "]");
  }

  private static NodeShape shape(Machine machine, ConfKeys own) {
    long memory = (long) machine.size().memoryMb();
    long stated = own.number("RealMemory", 0);
    int gpus = machine.size().gpus();
    return new NodeShape(
        (int) own.number("CPUs", machine.cpus()),
        (int) own.number("ThreadsPerCore", machine.threadsPerCore()),
        machine.size().memoryMb(),
        stated > 0
            ? new MemoryDampening.Computed(stated, stated + " MiB of " + memory + " MiB")
            : new MemoryDampening.Computed(
                machine.realMemoryMb(), memory + " MiB less 400 MiB and 30 MiB for each GiB"),
        gpus,
        NodeShape.nvidiaDevices(gpus),
        new NodeShape.Basis(
            "by the machine series and threads_per_core, which is 1 by default",
            stated > 0 ? "node_conf" : "the Toolkit's rule",
            "the machine type or guest_accelerator"));
  }
}
