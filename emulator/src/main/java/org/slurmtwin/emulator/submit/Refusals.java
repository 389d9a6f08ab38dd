package org.slurmtwin.emulator.submit;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.InteractiveRequests;

/** What a real controller says of a job beyond what the simulated one does. */
final class Refusals {
  private Refusals() {}

  /** Why it refuses these options. It may print a line of its own first. */
  static Optional<String> ofOptions(EmulatedCluster cluster, Call call, JobOptions options) {
    for (var unread : OptionChecks.LEFT_TO_CONTROLLER.entrySet()) {
      String name = unread.getKey();
      if (options.has(name) && !OptionChecks.isReadable(name, options.text(name))) {
        return Optional.of(unread.getValue());
      }
    }
    boolean ordinary = !Privileges.isAdministrator(cluster);
    if (ordinary && options.text("nice").startsWith("-")) {
      return Optional.of("Invalid --nice value");
    } else if (options.has("reboot") && !ordinary) {
      throw CommandFailure.unsupported(call.command(), "--reboot");
    } else if (options.has("reboot")) {
      call.error("rebooting of nodes is only allowed for admins");
      return Optional.of("Access/permission denied");
    }
    long limit = options.get("time").map(it -> TimeLimit.parse(it).seconds()).orElse(0L);
    long least = options.get("time-min").map(it -> TimeLimit.parse(it).seconds()).orElse(0L);
    if (options.get("account").filter(String::isEmpty).isPresent()
        && cluster.view().cluster().settings().has("AccountingStorageEnforce")) {
      return Optional.of("Invalid account or account/partition combination specified");
    }
    return limit > 0 && least > limit
        ? Optional.of("Invalid time-min specification (exceeds job's time or other limits)")
        : Optional.empty();
  }

  /** The line that comes before the refusal itself, if any does. */
  static Optional<String> detail(
      EmulatedCluster emulated, Job job, JobOptions options, String reason) {
    Cluster cluster = emulated.view().cluster();
    List<String> asked = job.request().partitions();
    if (reason.startsWith("Invalid partition name")) {
      return asked.stream()
          .filter(name -> cluster.partition(name).isEmpty())
          .findFirst()
          .map(name -> "invalid partition specified: " + name);
    } else if (reason.startsWith("Job violates accounting")) {
      return emulated.control().interactive().limitThatRefuses(job);
    } else if (!reason.equals(InteractiveRequests.NO_SUCH_NODES)) {
      return Optional.empty();
    }
    List<NodeSpec> nodes =
        Equivalents.nodesFor(job.request(), cluster).stream().map(Node::spec).toList();
    int disk = options.number("tmp");
    if (nodes.stream().allMatch(node -> node.settings().number("TmpDisk", 0) < disk)) {
      return Optional.of("Temporary disk specification can not be satisfied");
    }
    Resources wanted = job.request().resources();
    int cpus = Math.max(1, wanted.cpusPerTask()) * Math.max(1, wanted.tasksPerNode());
    Resources.Memory memory = wanted.memory();
    if (nodes.stream()
        .allMatch(node -> node.geometry().cpus() < Math.max(cpus, options.number("mincpus")))) {
      return Optional.of("CPU count per node can not be satisfied");
    }
    return memory != null && nodes.stream().allMatch(node -> node.memoryMb() < memory.megabytes())
        ? Optional.of("Memory specification can not be satisfied")
        : Optional.empty();
  }
}
