package org.slurmtwin.simulator.controller;

import java.util.Collection;
import java.util.Map;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.backfill.BackfillPreview;
import org.slurmtwin.simulator.controller.config.ControllerConfig;
import org.slurmtwin.simulator.controller.diagnosis.GpuCensus;
import org.slurmtwin.simulator.controller.diagnosis.WaitInquiry;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.Associations;
import org.slurmtwin.simulator.controller.policy.LicensePool;
import org.slurmtwin.simulator.controller.policy.Priorities;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.controller.state.Reservation;

/**
 * What the controller holds, for reading only. While no daemon is in charge it is the saved state,
 * under the last daemon's configuration. Ask for a new one after each step of the simulation.
 */
public final class ControllerRecords {
  private final Slurmctld daemon;

  ControllerRecords(Slurmctld daemon) {
    this.daemon = daemon;
  }

  public ControllerConfig config() {
    return daemon.state.config;
  }

  public JobTable jobs() {
    return daemon.state.store.jobs;
  }

  /** The jobs that have their nodes, and wait for some of them to boot. */
  public Collection<JobRecord> configuring() {
    return daemon.jobs.allocations.configuring();
  }

  public NodeStates nodes() {
    return daemon.state.nodes;
  }

  public Partitions partitions() {
    return daemon.state.partitions;
  }

  public Collection<Reservation> reservations() {
    return daemon.state.store.reservations.values();
  }

  public AssocManager accounting() {
    return daemon.state.store.accounting;
  }

  public Associations associations() {
    return daemon.policy.associations;
  }

  public Priorities priorities() {
    return daemon.policy.priorities;
  }

  public LicensePool licenses() {
    return daemon.policy.licenses;
  }

  /** Only while a daemon is in charge, as is {@link #waitInquiry}. */
  public GpuCensus gpuCensus() {
    return daemon.diagnosis().census();
  }

  public WaitInquiry waitInquiry() {
    return daemon.diagnosis().inquiry(daemon.schedulers.starter);
  }

  /** What a backfill cycle would plan now, by job id. It changes nothing. */
  public Map<Long, BackfillPreview.PlannedStart> plannedStarts() {
    return daemon.diagnosis().preview(daemon.schedulers.starter).starts();
  }
}
