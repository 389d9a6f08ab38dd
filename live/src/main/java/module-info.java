/** The only code that talks to a running cluster, cloud or webhook. */
@SuppressWarnings({"module", "requires-automatic"})
module org.slurmtwin.live {
  requires transitive org.slurmtwin.simulator;
  requires org.slurmtwin.emulator;
  requires com.fasterxml.jackson.databind;
  requires dev.failsafe.core;
  requires io.prometheus.metrics.core;
  requires io.prometheus.metrics.model;
  requires io.prometheus.writer.text;
  requires jdk.httpserver;

  exports org.slurmtwin.live.error;
  exports org.slurmtwin.live.monitor;
  exports org.slurmtwin.live.scaling;
  exports org.slurmtwin.live.snapshot;
  exports org.slurmtwin.live.source;
  exports org.slurmtwin.live to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.exporter to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.forecast to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.recording to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.health to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.cloud.internal to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.host.internal to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.scaling.internal to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.source.internal to
      org.slurmtwin.cli;
  exports org.slurmtwin.live.internal to
      org.slurmtwin.cli;
}
