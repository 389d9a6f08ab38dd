/** Plays one scenario on a simulated Slurm cluster. */
@SuppressWarnings({"module", "requires-automatic"})
module org.slurmtwin.simulator {
  requires transitive org.slurmtwin.cloud;
  requires transitive org.slurmtwin.commands;
  requires transitive org.slurmtwin.conf;
  requires transitive org.slurmtwin.topology;
  requires static transitive com.google.errorprone.annotations;
  requires com.fasterxml.jackson.core;
  requires jdk.unsupported; // for Objenesis
  requires org.objenesis;

  exports org.slurmtwin.simulator;
  exports org.slurmtwin.simulator.action;
  exports org.slurmtwin.simulator.cloud;
  exports org.slurmtwin.simulator.event;
  exports org.slurmtwin.simulator.explain;
  exports org.slurmtwin.simulator.history;
  exports org.slurmtwin.simulator.invariant;
  exports org.slurmtwin.simulator.policy;
  exports org.slurmtwin.simulator.result;
  exports org.slurmtwin.simulator.workload;
  exports org.slurmtwin.simulator.cost to
      org.slurmtwin.cli;
  exports org.slurmtwin.simulator.history.internal to
      org.slurmtwin.cli;
  exports org.slurmtwin.simulator.internal to
      org.slurmtwin.study;
  exports org.slurmtwin.simulator.sections to
      org.slurmtwin.study;
  exports org.slurmtwin.simulator.tally.group to
      org.slurmtwin.study;
  exports org.slurmtwin.simulator.tally to
      org.slurmtwin.cli,
      org.slurmtwin.live,
      org.slurmtwin.study;
  exports org.slurmtwin.simulator.controller to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.accounting to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.backfill to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.config to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.node to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.policy to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.reason to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.controller.state to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.engine to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.replay to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.world to
      org.slurmtwin.emulator;
  exports org.slurmtwin.simulator.world.machine to
      org.slurmtwin.emulator;

  opens org.slurmtwin.simulator.result; // for whichever Jackson the user has
}
