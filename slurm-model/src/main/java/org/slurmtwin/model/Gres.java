package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonIgnore;

/**
 * An amount of a generic resource, such as {@code gpu:a100:4}.
 *
 * @param type empty for none, or in a request for any
 */
public record Gres(String name, String type, long count, boolean consumable) {
  public Gres {
    checkArgument(!name.isEmpty(), "a generic resource needs a name");
    checkArgument(count >= 0, "%s cannot have a count of %s", name, count);
  }

  public static Gres of(String name, String type, long count) {
    return new Gres(name, type, count, true);
  }

  @JsonIgnore
  public boolean isGpu() {
    return name.equals("gpu");
  }

  /** Whether this is a part of a GPU: a shard, or a unit of MPS. */
  @JsonIgnore
  public boolean isGpuShare() {
    return name.equals("shard") || name.equals("mps");
  }

  @Override
  public String toString() {
    return name
        + (type.isEmpty() ? "" : ":" + type)
        + (consumable ? "" : ":no_consume")
        + ":"
        + count;
  }
}
