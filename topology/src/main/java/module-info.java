/** Computes trees and blocks, and chooses nodes for a job. */
module org.slurmtwin.topology {
  requires transitive org.slurmtwin.io;
  requires transitive org.slurmtwin.model;
  requires org.jgrapht.core;

  exports org.slurmtwin.topology.discover;
  exports org.slurmtwin.topology.draw;
  exports org.slurmtwin.topology.edit;
  exports org.slurmtwin.topology.placement;
}
