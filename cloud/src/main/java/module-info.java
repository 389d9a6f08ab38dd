/** What a cloud offers, and what to ask of it. Open, so that a fork can copy its state. */
@SuppressWarnings("module")
open module org.slurmtwin.cloud {
  requires transitive org.slurmtwin.io;
  requires transitive org.slurmtwin.model;
  requires static transitive com.google.errorprone.annotations;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.csv;
  requires com.fasterxml.jackson.dataformat.yaml;

  exports org.slurmtwin.cloud.autoscaler;
  exports org.slurmtwin.cloud.aws;
  exports org.slurmtwin.cloud.catalog;
  exports org.slurmtwin.cloud.cyclecloud;
  exports org.slurmtwin.cloud.gcp;
  exports org.slurmtwin.cloud.product to
      org.slurmtwin.simulator;
  exports org.slurmtwin.cloud.guard to
      org.slurmtwin.live,
      org.slurmtwin.simulator;
  exports org.slurmtwin.cloud.internal to
      org.slurmtwin.live,
      org.slurmtwin.simulator;
}
