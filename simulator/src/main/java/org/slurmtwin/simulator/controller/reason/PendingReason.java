package org.slurmtwin.simulator.controller.reason;

/** The reasons for which a job can be pending. */
public enum PendingReason implements JobReason {
  NONE("None"),
  PRIORITY("Priority"),
  RESOURCES("Resources"),
  DEPENDENCY("Dependency"),
  DEPENDENCY_NEVER_SATISFIED("DependencyNeverSatisfied"),
  BEGIN_TIME("BeginTime"),
  HELD_BY_USER("JobHeldUser"),
  HELD_BY_ADMIN("JobHeldAdmin"),
  SPECIAL_EXIT("JobHeldUser"),
  MAX_REQUEUE("JobHoldMaxRequeue"),
  LAUNCH_FAILED("launch failed requeued held"),
  ARRAY_TASK_LIMIT("JobArrayTaskLimit"),
  RESERVATION("Reservation"),
  RESERVATION_DELETED("ReservationDeleted"),
  MAINTENANCE("ReqNodeNotAvail, Reserved for maintenance"),
  NODES_RESERVED("ReqNodeNotAvail, May be reserved for other job"),
  NODES_UNAVAILABLE("ReqNodeNotAvail, UnavailableNodes:"),
  MAX_POWERED_NODES("MaxPoweredUpNodes"),
  LICENSES("Licenses"),
  QOS_LIMIT("QOSResourceLimit"),
  ASSOC_LIMIT("AssociationResourceLimit"),
  BAD_CONSTRAINTS("BadConstraints"),
  PARTITION_CONFIG("PartitionConfig"),
  PARTITION_INACTIVE("PartitionInactive"),
  PARTITION_TIME_LIMIT("PartitionTimeLimit"),
  ACCOUNT_NOT_ALLOWED("AccountNotAllowed"),
  QOS_NOT_ALLOWED("QOSNotAllowed");

  private record Detailed(PendingReason code, String text) implements JobReason {}

  private final String text;

  PendingReason(String text) {
    this.text = text;
  }

  @Override
  public PendingReason code() {
    return this;
  }

  @Override
  public String text() {
    return text;
  }

  /** Returns this reason under a more exact text, such as the name of one limit. */
  public JobReason printedAs(String exact) {
    return new Detailed(this, exact);
  }

  /** Whether Priority replaces it, once another job is ahead. Every other reason stays. */
  public boolean yieldsToPriority() {
    return this == NONE || this == RESOURCES;
  }

  /** Whether it says only where the job stands in the queue. */
  public boolean isPlaceInQueue() {
    return yieldsToPriority() || this == PRIORITY;
  }
}
