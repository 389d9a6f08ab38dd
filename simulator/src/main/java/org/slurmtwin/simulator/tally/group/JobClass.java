package org.slurmtwin.simulator.tally.group;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.result.GroupKind;

/**
 * Jobs that share their group of several kinds; the fields of the other kinds stay empty. Classes
 * are added up into groups at the end. It is mutable so that one instance can serve for all
 * look-ups.
 */
public final class JobClass {

  String partition = "";
  String account = "";
  String qos = "";
  String user = "";
  String gpuType = "";

  /** The power of four that holds its CPUs. */
  int size;

  /** 0 for no GPUs; else one more than the power of two that holds them. */
  int gpus;

  JobClass() {}

  /** Returns the groups that a job is in by what it asked for, whatever it was then given. */
  public static Map<GroupKind, String> askedFor(JobRun run) {
    var job = new JobClass();
    JobRequest request = run.job().request();
    job.setShape(run);
    job.user = run.job().user();
    job.account = run.account();
    job.partition = request.partitions().isEmpty() ? job.partition : "";
    job.setAsked(request);
    Map<GroupKind, String> groups = new EnumMap<>(GroupKind.class);
    for (GroupKind kind : GroupKind.values()) {
      groups.put(kind, groupName(kind, job.groupKey(kind)));
    }
    groups.values().removeIf(String::isEmpty);
    return groups;
  }

  /** Takes what the run was given; or what it asked for, if it got no nodes. */
  void setShape(JobRun run) {
    partition = run.partition();

    qos = run.qos();

    Share share = run.share();
    long cpus = share.cpus();
    if (cpus == 0) {
      setAsked(run.job().request());
    } else {
      setAmounts(cpus, share.gpus());
      gpuType = gpus == 0 ? "" : GpuSample.nameOf(share.gpuType());
    }
  }

  private void setAsked(JobRequest request) {
    Resources asked = request.resources();
    int comma = partition.indexOf(',');
    if (comma >= 0) {
      partition = partition.substring(0, comma);
    } else if (partition.isEmpty() && !request.partitions().isEmpty()) {
      partition = request.partitions().get(0);
    }
    long count = 0;
    gpuType = "";
    for (Resources.GresRequest each : asked.gres()) {
      if (each.gres().isGpu() && each.gres().count() > 0) {
        long times =
            switch (each.per()) {
              case NODE -> Math.max(1, asked.minNodes());
              case TASK -> asked.cpusAsked() / Math.max(1, asked.cpusPerTask());
              default -> 1;
            };
        count += times * each.gres().count();
        gpuType = GpuSample.nameOf(each.gres().type());
      }
    }
    setAmounts(Math.max(asked.cpusAsked(), count * asked.cpusPerGpu()), count);
  }

  private void setAmounts(long cpuCount, long gpuCount) {
    size = (powerOfTwo(cpuCount) + 1) >> 1;
    gpus = gpuCount == 0 ? 0 : 1 + powerOfTwo(gpuCount);
  }

  private static int powerOfTwo(long count) {
    return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
  }

  JobClass copy() {
    var copy = new JobClass();
    copy.partition = partition;
    copy.account = account;
    copy.qos = qos;
    copy.user = user;
    copy.gpuType = gpuType;
    copy.size = size;
    copy.gpus = gpus;
    return copy;
  }

  /** What its group of that kind is sorted by: a name, or for counts their step. */
  Object groupKey(GroupKind kind) {
    return switch (kind) {
      case PARTITION -> partition;
      case ACCOUNT -> account;
      case QOS -> qos;
      case USER -> user;
      case SIZE -> size;
      case GPUS -> gpus;
      case GPU_TYPE -> gpuType;
    };
  }

  static String groupName(GroupKind kind, Object key) {
    if (!(key instanceof Integer step)) {
      return key.toString();
    } else if (kind == GroupKind.SIZE) {
      return step == 0 ? "1" : range(2 * step - 2, 2 * step);
    }
    return step <= 2 ? step.toString() : range(step - 2, step - 1);
  }

  private static String range(int abovePower, int toPower) {
    return ((1L << abovePower) + 1) + "-" + (1L << toPower);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobClass that
        && size == that.size
        && gpus == that.gpus
        && user.equals(that.user)
        && partition.equals(that.partition)
        && account.equals(that.account)
        && qos.equals(that.qos)
        && gpuType.equals(that.gpuType);
  }

  @Override
  public int hashCode() {
    return ((user.hashCode() * 31 + account.hashCode()) * 31
                + partition.hashCode()
                + qos.hashCode())
            * 1021
        + 32 * gpus
        + size;
  }
}
