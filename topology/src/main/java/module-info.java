/** Computes trees and blocks, and chooses nodes for a job. */
@SuppressWarnings("module")
module org.slurmtwin.topology {
  requires transitive org.slurmtwin.io;
  requires transitive org.slurmtwin.model;
  requires transitive org.jgrapht.core;

  exports org.slurmtwin.topology.allocation;
  exports org.slurmtwin.topology.discover;
  exports org.slurmtwin.topology.draw;
  exports org.slurmtwin.topology.edit;
  exports org.slurmtwin.topology.placement;
  exports org.slurmtwin.topology.placement.cluster to
      org.slurmtwin.emulator,
      org.slurmtwin.simulator;
  exports org.slurmtwin.topology.placement.distribute to
      org.slurmtwin.simulator;
  exports org.slurmtwin.topology.placement.request to
      org.slurmtwin.simulator;
  exports org.slurmtwin.topology.placement.select to
      org.slurmtwin.simulator;

  // A fork of a simulation copies these.
  opens org.slurmtwin.topology.placement.cluster to
      org.slurmtwin.simulator;
  opens org.slurmtwin.topology.placement.distribute to
      org.slurmtwin.simulator;
  opens org.slurmtwin.topology.placement.request to
      org.slurmtwin.simulator;
  opens org.slurmtwin.topology.placement.select to
      org.slurmtwin.simulator;
  opens org.slurmtwin.topology.placement.select.fast to
      org.slurmtwin.simulator;
  opens org.slurmtwin.topology.placement.select.tree to
      org.slurmtwin.simulator;
}
