package org.slurmtwin.study.random;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.VmArray;

/** Makes jobs that a given cluster accepts and can run. */
public final class JobGenerator {
  private static final int MOST_NODES = 8;

  /** Equal nodes of one partition. */
  private record Room(Partition partition, NodeSpec spec, int nodes) {}

  private final Cluster cluster;
  private final List<Room> rooms = new ArrayList<>();
  private final List<Job> owners;
  private final long quota;

  private JobGenerator(Cluster cluster, List<Job> owners, long quota) {
    this.cluster = cluster;
    this.owners = owners;
    this.quota = quota;
    for (Partition partition : cluster.partitions()) {
      Settings keys = partition.settings();
      if (partition.state() == Partition.State.UP
          && !keys.isYes("RootOnly")
          && !keys.isYes("ReqResv")) {
        addRooms(partition);
      }
    }
    checkArgument(
        !rooms.isEmpty(), "no partition of %s is open and has usable nodes", cluster.name());
  }

  /** Throws {@link IllegalArgumentException} if the cluster can run no job at all. */
  public static JobGenerator of(Cluster cluster) {
    return new JobGenerator(cluster, List.of(), MOST_NODES);
  }

  /** Also keeps within the cloud's quota and, under accounting, to the workload's own users. */
  public static JobGenerator of(Scenario scenario, List<Job> workload) {
    long quota = MOST_NODES;
    for (VmArray array : scenario.cloud().arrays()) {
      Offer offer = array.offers().get(0);
      for (Limit limit : offer.limits()) {
        quota = Math.min(quota, Math.max(1, limit.maxVms(offer.size())));
      }
    }
    return new JobGenerator(
        scenario.cluster(), scenario.accounts().isPresent() ? workload : List.of(), quota);
  }

  private void addRooms(Partition partition) {
    Set<String> members = new HashSet<>(partition.nodes().names());
    Map<NodeSpec, Integer> counts = new LinkedHashMap<>();
    for (Node node : cluster.nodes()) {
      boolean usable =
          switch (node.spec().state()) {
            case UNKNOWN, IDLE, CLOUD -> true;
            case DOWN, DRAIN, FAIL, FUTURE -> false;
          };
      if (usable && members.contains(node.name())) {
        counts.merge(node.spec(), 1, Integer::sum);
      }
    }
    counts.forEach(
        (spec, count) -> {
          long most = Math.min(count, partition.settings().number("MaxNodes", count));
          if (most >= leastNodes(partition)) {
            rooms.add(new Room(partition, spec, (int) most));
          }
        });
  }

  private static int leastNodes(Partition partition) {
    return (int) Math.max(1, partition.settings().number("MinNodes", 1));
  }

  /**
   * Returns a job submitted within {@code window} seconds, which runs for {@code longest} at most.
   */
  public Job draw(Choices choose, String name, int window, int longest) {
    Room room = choose.among(rooms);
    Partition partition = room.partition();
    int submit = choose.between(0, window);
    int runtime =
        (int) Math.min(choose.between(1, longest), Math.max(1, partition.maxTime().seconds() - 1));
    long minutes = Math.min(runtime / 60 + 1 + choose.below(4), partition.maxTime().seconds() / 60);
    int nodes = choose.between(leastNodes(partition), (int) Math.min(room.nodes(), quota));
    var options = new StringJoiner(" ");
    options.add("-p " + Shell.quote(partition.name()) + " -t " + minutes);
    options.add("-N" + (choose.onceIn(2) ? nodes : leastNodes(partition)));
    addShare(choose, room, options);
    String user = "u" + choose.between(1, 3);
    if (owners.isEmpty()) {
      allowed(partition, "AllowAccounts").ifPresent(account -> options.add("-A " + account));
    } else {
      Job owner = choose.among(owners);
      user = owner.user();
      owner
          .request()
          .option("account")
          .ifPresent(account -> options.add("-A " + Shell.quote(account)));
    }
    allowed(partition, "AllowQos").ifPresent(qos -> options.add("--qos=" + qos));
    return new Job(name, submit, runtime, user, Sbatch.parse(options.toString()), 0);
  }

  private void addShare(Choices choose, Room room, StringJoiner options) {
    NodeSpec spec = room.spec();
    int all = spec.geometry().cpus();
    long reserved = spec.settings().number("CoreSpecCount", 0) * spec.geometry().threadsPerCore();
    reserved = spec.settings().has("CpuSpecList") ? all - 1 : reserved;
    int usable = (int) Math.min(all - reserved, ceiling(room, "MaxCPUsPerNode"));
    int cpus = choose.between(1, usable);
    options.add("-c" + cpus);
    long memory = spec.memoryMb() - spec.settings().number("MemSpecLimit", 0);
    memory = Math.min(memory, ceiling(room, "MaxMemPerNode"));
    memory = Math.min(memory, cpus * ceiling(room, "MaxMemPerCPU"));
    options.add("--mem=" + Math.max(1, memory * choose.between(1, 8) / 8));
    if (choose.onceIn(4) && usable == all) {
      options.add("--exclusive");
    }
    int gpus = choose.between(0, (int) spec.gpus());
    if (gpus > 0) {
      options.add("--gres=gpu:" + gpus);
    }
    if (!spec.features().isEmpty() && choose.onceIn(3)) {
      options.add("-C " + Shell.quote(choose.among(spec.features())));
    }
  }

  private long ceiling(Room room, String key) {
    long value = room.partition().settings().number(key, cluster.settings().number(key, 0));
    return value <= 0 ? Integer.MAX_VALUE : Math.min(value, Integer.MAX_VALUE);
  }

  private static Optional<String> allowed(Partition partition, String key) {
    return partition
        .settings()
        .get(key)
        .filter(list -> !list.equalsIgnoreCase("ALL"))
        .map(list -> Shell.quote(Splitter.on(',').splitToList(list).get(0)));
  }
}
