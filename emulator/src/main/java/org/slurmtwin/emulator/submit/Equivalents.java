package org.slurmtwin.emulator.submit;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;

/** Options that the scheduler does not read, as others that give a job the same nodes and CPUs. */
final class Equivalents {
  private final Call call;
  private final JobOptions options;
  private final Resources asked;
  private final Resources.Builder changed;

  private Equivalents(Call call, JobOptions options, Resources asked) {
    this.call = call;
    this.options = options;
    this.asked = asked;
    changed = asked.toBuilder();
  }

  static JobRequest apply(Call call, JobOptions options, JobRequest request, Cluster cluster) {
    var own = new Equivalents(call, options, request.resources());
    if (List.of("sockets-per-node", "cores-per-socket", "tmp", "ntasks-per-socket", "mincpus")
        .stream()
        .anyMatch(options::has)) {
      own.fitTo(nodesFor(request, cluster));
    }
    own.countNodes();
    own.countCpus();
    return request.withResources(own.changed.build());
  }

  /** The nodes of the partitions that the job asks for. */
  static List<Node> nodesFor(JobRequest request, Cluster cluster) {
    List<Partition> partitions =
        request.partitions().isEmpty()
            ? cluster.defaultPartition().stream().toList()
            : request.partitions().stream().flatMap(it -> cluster.partition(it).stream()).toList();
    Set<String> names =
        partitions.stream().flatMap(it -> it.nodes().names().stream()).collect(Collectors.toSet());
    return cluster.nodes().stream().filter(node -> names.contains(node.name())).toList();
  }

  private void fitTo(List<Node> nodes) {
    List<String> lacking =
        nodes.stream().filter(node -> !suffices(node.spec())).map(Node::name).toList();
    changed.excluded(asked.excluded().union(Hostlist.of(lacking)));
    if (options.has("ntasks-per-socket") && asked.tasksPerNode() == 0) {
      int sockets = nodes.stream().mapToInt(it -> it.spec().geometry().sockets()).min().orElse(1);
      long most = (long) sockets * options.number("ntasks-per-socket");
      changed.tasksPerNode(asked.tasks() > most ? (int) most : 0);
    }
  }

  private boolean suffices(NodeSpec node) {
    return node.geometry().sockets() >= options.number("sockets-per-node")
        && node.geometry().coresPerSocket() >= options.number("cores-per-socket")
        && node.geometry().cpus() >= options.number("mincpus")
        && node.settings().number("TmpDisk", 0) >= options.number("tmp");
  }

  /** Of a range of nodes, the scheduler gives as many as it can. */
  private void countNodes() {
    int least = Math.max(1, asked.minNodes());
    if (options.has("spread-job") && asked.maxNodes() == 0 && asked.tasks() > least) {
      changed.nodes(least, asked.tasks());
    } else if (options.has("use-min-nodes") && asked.maxNodes() > least) {
      if (asked.tasks() > 0) {
        throw CommandFailure.unsupported(call.command(), "--use-min-nodes with --ntasks");
      }
      changed.nodes(least, least);
    }
  }

  private void countCpus() {
    if (options.has("overcommit")) { // one CPU on each node, whatever the tasks
      options.set("overcommit", options.text("ntasks"));
      changed.tasks(0).cpusPerTask(0).tasksPerNode(0);
    }
    int perNode = Math.max(1, asked.tasksPerNode()) * Math.max(1, asked.cpusPerTask());
    if (options.number("mincpus") <= perNode) {
      options.remove("mincpus");
    } else if (asked.tasks() + asked.tasksPerNode() + asked.cpusPerTask() == 0) {
      // Beside any of those, it only says which nodes are large enough.
      changed.cpusPerTask(options.number("mincpus"));
    }
  }
}
