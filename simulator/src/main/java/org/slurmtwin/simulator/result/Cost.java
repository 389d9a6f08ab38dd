package org.slurmtwin.simulator.result;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * What a run's VMs cost.
 *
 * @param parts every moment of every VM is in exactly one, so they add up to the total
 * @param leftOut what the bill does not cover, such as disks, or VMs that have no price
 */
public record Cost(
    BigDecimal total, String currency, Map<Part, BigDecimal> parts, List<String> leftOut) {
  /** What money was spent on. */
  public enum Part {
    /** The share of VMs that jobs used, for work that was kept. */
    RUNNING,
    /** The share of ready VMs that no job used. */
    IDLE,
    BOOTING,
    SHUTTING_DOWN,
    /** Work that a failure or a preemption destroyed. */
    LOST_WORK,
    /** VMs that went on running although Slurm had no use for them. */
    ZOMBIE,
    /** Controller and login VMs. */
    SERVERS;

    /** Its name in summary.json, such as {@code cost_idle}. */
    public String figure() {
      return "cost_" + Ascii.toLowerCase(name());
    }
  }

  public Cost {
    parts = Maps.immutableEnumMap(parts);
    leftOut = List.copyOf(leftOut);
  }

  public BigDecimal of(Part part) {
    return parts.getOrDefault(part, BigDecimal.ZERO);
  }
}
