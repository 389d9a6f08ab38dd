/** A harness for testing Slurm tooling, autoscalers and configurations without a cluster. */
@SuppressWarnings("module")
module org.slurmtwin.testkit {
  requires transitive org.slurmtwin.emulator;
  requires transitive org.slurmtwin.study;
  requires transitive net.jqwik.api;
  requires transitive org.assertj.core;
  requires transitive org.junit.jupiter.api;

  exports org.slurmtwin.testkit;

  opens org.slurmtwin.testkit to
      net.jqwik.engine,
      org.junit.platform.commons;

  provides net.jqwik.api.lifecycle.LifecycleHook with
      org.slurmtwin.testkit.replay.SaveAfterShrinking;
  provides net.jqwik.api.providers.ArbitraryProvider with
      org.slurmtwin.testkit.jqwik.SlurmArbitraryProvider;
}
