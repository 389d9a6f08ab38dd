package org.slurmtwin.simulator.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;

/** Works out what the real cluster billed a recorded job, from its request and its nodes. */
final class RecordedCharges {
  /** For one second of a job. */
  record Rate(String partition, long cpus, long billing) {}

  private final Cluster cluster;
  private final Map<String, NodeSpec> nodes = new HashMap<>();
  private final Map<String, TresBilling> billings = new HashMap<>();

  RecordedCharges(Cluster cluster) {
    this.cluster = cluster;
    cluster.nodes().forEach(node -> nodes.put(node.name(), node.spec()));
  }

  Rate rate(Job job, Job.History past) {
    Map<String, Long> amounts = amounts(job, past);
    long cpus = amounts.getOrDefault("cpu", 0L);
    List<String> named = job.request().partitions();
    Optional<Partition> partition =
        named.isEmpty() ? cluster.defaultPartition() : cluster.partition(named.get(0));
    if (partition.isEmpty()) {
      return new Rate("", cpus, cpus);
    }
    TresBilling billing =
        billings.computeIfAbsent(
            partition.get().name(), name -> new TresBilling(cluster.settings(), partition.get()));
    return new Rate(
        partition.get().name(), cpus, billing.of(name -> amounts.getOrDefault(name, 0L)));
  }

  private Map<String, Long> amounts(Job job, Job.History past) {
    Resources asked = job.request().resources();
    long nodeCount = Math.max(1, asked.minNodes());
    long cpus = asked.cpusAsked();
    Map<String, Long> amounts = new HashMap<>();
    for (Resources.GresRequest request : asked.gres()) {
      Gres gres = request.gres();
      long count = gres.count() * (request.per() == Resources.Per.NODE ? nodeCount : 1);
      amounts.merge("gres/" + gres.name(), count, Long::sum);
      if (!gres.type().isEmpty()) {
        amounts.put("gres/" + gres.name() + ":" + gres.type().toLowerCase(Locale.ROOT), count);
      }
    }
    if (asked.exclusive() == Resources.Exclusive.NODE) {
      List<NodeSpec> held =
          Hostlist.parse(past.nodeList()).names().stream()
              .filter(nodes::containsKey)
              .map(nodes::get)
              .toList();
      cpus = Math.max(cpus, held.stream().mapToLong(spec -> spec.geometry().cpus()).sum());
      amounts.merge("gres/gpu", held.stream().mapToLong(NodeSpec::gpus).sum(), Math::max);
    }
    amounts.put("cpu", cpus);
    amounts.put("node", nodeCount);
    Resources.Memory memory = asked.memory();
    if (memory != null) {
      amounts.put(
          "mem", memory.megabytes() * (memory.per() == Resources.Per.CPU ? cpus : nodeCount));
    }
    job.request()
        .option("licenses")
        .map(Licenses::parse)
        .ifPresent(
            licenses ->
                licenses
                    .counts()
                    .forEach(
                        (name, count) ->
                            amounts.put("license/" + name.toLowerCase(Locale.ROOT), (long) count)));
    return amounts;
  }
}
