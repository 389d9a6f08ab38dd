package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sbatch options that decide which nodes a job gets, as the user wrote them. A count of 0 means
 * that the option was not given.
 *
 * @param minNodes {@code -N}; a single number sets {@code maxNodes} too
 * @param threadsPerCore 1 also for {@code --hint=nomultithread}
 * @param constraint {@code -C}; empty for none
 * @param bindsGres {@code --gres-flags=enforce-binding}
 * @param preferred {@code --prefer}; empty for none
 */
public record Resources(
    int minNodes,
    int maxNodes,
    int tasks,
    int cpusPerTask,
    int tasksPerNode,
    int threadsPerCore,
    @Nullable Memory memory,
    List<GresRequest> gres,
    int cpusPerGpu,
    Exclusive exclusive,
    String constraint,
    Hostlist required,
    Hostlist excluded,
    boolean contiguous,
    int switches,
    int segment,
    int tasksPerCore,
    int tasksPerGpu,
    boolean bindsGres,
    String preferred) {

  public static final Resources DEFAULT = ofTasks(0);

  /** As {@code tasksPerCore}: the tasks stand for CPUs, so CR_ONE_TASK_PER_CORE does not apply. */
  public static final int ANY_TASKS_PER_CORE = Integer.MAX_VALUE;

  /** What an amount is counted for. */
  public enum Per {
    JOB,
    NODE,
    TASK,
    CPU,
    GPU
  }

  /** With whom the job will not share. */
  public enum Exclusive {
    NO,
    NODE,
    USER,
    TOPO
  }

  /** Memory per node, CPU or GPU; 0 per node asks for all of it. */
  public record Memory(long megabytes, Per per) {
    public Memory {
      checkArgument(megabytes >= 0, "a job cannot ask for %s MB", megabytes);
    }
  }

  /** A generic resource per job, node or task. */
  public record GresRequest(Gres gres, Per per) {}

  public Resources {
    gres = List.copyOf(gres);
    int counts =
        minNodes
            | maxNodes
            | tasks
            | cpusPerTask
            | tasksPerNode
            | threadsPerCore
            | cpusPerGpu
            | switches
            | segment
            | tasksPerCore
            | tasksPerGpu;
    checkArgument(counts >= 0, "a count of nodes, tasks or CPUs is negative; give 0 for none");
    checkArgument(
        maxNodes == 0 || minNodes <= maxNodes,
        "%s nodes at least is above %s at most",
        minNodes,
        maxNodes);
  }

  /** Returns what {@code -n tasks} alone asks for. */
  public static Resources ofTasks(int tasks) {
    return new Resources(
        0,
        0,
        tasks,
        0,
        0,
        0,
        null,
        List.of(),
        0,
        Exclusive.NO,
        "",
        Hostlist.EMPTY,
        Hostlist.EMPTY,
        false,
        0,
        0,
        0,
        0,
        false,
        "");
  }

  /**
   * Returns the CPUs that the options add up to, before a cluster rounds them up to cores or nodes.
   */
  public long cpusAsked() {
    long allTasks = tasks > 0 ? tasks : (long) Math.max(1, minNodes) * Math.max(1, tasksPerNode);
    return allTasks * Math.max(1, cpusPerTask);
  }

  /** The record's own takes the JVM long to set up, and to run. */
  @Override
  public int hashCode() {
    int hash = preferred.hashCode();
    for (int count :
        new int[] {
          minNodes,
          maxNodes,
          tasks,
          cpusPerTask,
          tasksPerNode,
          threadsPerCore,
          cpusPerGpu,
          switches,
          segment,
          tasksPerCore,
          tasksPerGpu
        }) {
      hash = hash * 1021 + count;
    }
    hash = hash * 31 + (memory == null ? 0 : Long.hashCode(memory.megabytes()));
    for (int i = 0; i < gres.size(); i++) {
      Gres each = gres.get(i).gres();
      hash = hash * 31 + each.type().hashCode() + (int) each.count();
    }
    return ((hash * 31 + constraint.hashCode()) * 31 + required.hashCode()) * 31
        + excluded.hashCode();
  }

  public Builder toBuilder() {
    return new Builder(this);
  }

  /** Makes a changed copy. */
  public static final class Builder {
    private int minNodes;
    private int maxNodes;
    private int tasks;
    private int cpusPerTask;
    private int tasksPerNode;
    private int threadsPerCore;
    private @Nullable Memory memory;
    private List<GresRequest> gres;
    private int cpusPerGpu;
    private Exclusive exclusive;
    private String constraint;
    private Hostlist required;
    private Hostlist excluded;
    private boolean contiguous;
    private int switches;
    private int segment;
    private int tasksPerCore;
    private int tasksPerGpu;
    private boolean bindsGres;
    private String preferred;

    private Builder(Resources from) {
      minNodes = from.minNodes;
      maxNodes = from.maxNodes;
      tasks = from.tasks;
      cpusPerTask = from.cpusPerTask;
      tasksPerNode = from.tasksPerNode;
      threadsPerCore = from.threadsPerCore;
      memory = from.memory;
      gres = from.gres;
      cpusPerGpu = from.cpusPerGpu;
      exclusive = from.exclusive;
      constraint = from.constraint;
      required = from.required;
      excluded = from.excluded;
      contiguous = from.contiguous;
      switches = from.switches;
      segment = from.segment;
      tasksPerCore = from.tasksPerCore;
      tasksPerGpu = from.tasksPerGpu;
      bindsGres = from.bindsGres;
      preferred = from.preferred;
    }

    public Builder nodes(int min, int max) {
      minNodes = min;
      maxNodes = max;
      return this;
    }

    public Builder tasks(int tasks) {
      this.tasks = tasks;
      return this;
    }

    public Builder cpusPerTask(int cpusPerTask) {
      this.cpusPerTask = cpusPerTask;
      return this;
    }

    public Builder tasksPerNode(int tasksPerNode) {
      this.tasksPerNode = tasksPerNode;
      return this;
    }

    public Builder threadsPerCore(int threadsPerCore) {
      this.threadsPerCore = threadsPerCore;
      return this;
    }

    public Builder memory(@Nullable Memory memory) {
      this.memory = memory;
      return this;
    }

    public Builder gres(List<GresRequest> gres) {
      this.gres = gres;
      return this;
    }

    public Builder cpusPerGpu(int cpusPerGpu) {
      this.cpusPerGpu = cpusPerGpu;
      return this;
    }

    public Builder exclusive(Exclusive exclusive) {
      this.exclusive = exclusive;
      return this;
    }

    public Builder constraint(String constraint) {
      this.constraint = constraint;
      return this;
    }

    public Builder required(Hostlist required) {
      this.required = required;
      return this;
    }

    public Builder excluded(Hostlist excluded) {
      this.excluded = excluded;
      return this;
    }

    public Builder contiguous(boolean contiguous) {
      this.contiguous = contiguous;
      return this;
    }

    public Builder switches(int switches) {
      this.switches = switches;
      return this;
    }

    public Builder segment(int segment) {
      this.segment = segment;
      return this;
    }

    public Builder tasksPerCore(int tasksPerCore) {
      this.tasksPerCore = tasksPerCore;
      return this;
    }

    public Builder tasksPerGpu(int tasksPerGpu) {
      this.tasksPerGpu = tasksPerGpu;
      return this;
    }

    public Builder bindsGres(boolean bindsGres) {
      this.bindsGres = bindsGres;
      return this;
    }

    public Builder preferred(String preferred) {
      this.preferred = preferred;
      return this;
    }

    public Resources build() {
      return new Resources(
          minNodes,
          maxNodes,
          tasks,
          cpusPerTask,
          tasksPerNode,
          threadsPerCore,
          memory,
          gres,
          cpusPerGpu,
          exclusive,
          constraint,
          required,
          excluded,
          contiguous,
          switches,
          segment,
          tasksPerCore,
          tasksPerGpu,
          bindsGres,
          preferred);
    }
  }
}
