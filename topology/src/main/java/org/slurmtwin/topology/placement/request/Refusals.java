package org.slurmtwin.topology.placement.request;

import org.slurmtwin.topology.placement.request.Admission.Refused;

/** Slurm's reasons for refusing a job. */
public final class Refusals {
  static final Refused FEATURE = new Refused("Invalid feature specification");
  public static final Refused GRES = new Refused("Invalid generic resource (gres) specification");
  static final Refused GRES_TYPE =
      new Refused("Invalid GRES specification (with and without type identification)");
  static final Refused NODE_NAME = new Refused("Invalid node name specified");
  public static final Refused PARTITION_NAME = new Refused("Invalid partition name specified");
  public static final Refused NO_DEFAULT_PARTITION =
      new Refused("No partition specified or system default partition");
  static final Refused PARTITION_CLOSED =
      new Refused("Required partition not available (inactive or drain)");
  static final Refused PARTITION_CONFIG =
      new Refused("Requested partition configuration not available now");
  static final Refused CPU_COUNT = new Refused("More processors requested than permitted");
  static final Refused NODE_COUNT = new Refused("Node count specification invalid");
  static final Refused TASK_COUNT = new Refused("Task count specification invalid");
  static final Refused OUTSIDE_PARTITION = new Refused("Requested nodes not in this partition");
  public static final Refused TIME_LIMIT =
      new Refused("Requested time limit is invalid (missing or exceeds some limit)");
  static final Refused MEMORY = new Refused("Memory required by task is not available");
  public static final Refused NODES = new Refused("Requested node configuration is not available");
  public static final Refused TOPOLOGY =
      new Refused("Requested topology configuration is not available");

  private Refusals() {}

  public static Refused segment(int segment, int nodes) {
    return new Refused(
        "--segment="
            + segment
            + " does not fit the job size ("
            + nodes
            + "): node count must be evenly divisible by segment size");
  }
}
