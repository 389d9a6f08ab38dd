/** Questions that take many runs, and the pages that answer them. */
@SuppressWarnings("module")
module org.slurmtwin.study {
  requires transitive org.slurmtwin.simulator;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.yaml;

  exports org.slurmtwin.study;
  exports org.slurmtwin.study.advise;
  exports org.slurmtwin.study.compare;
  exports org.slurmtwin.study.plan;
  exports org.slurmtwin.study.report;
  exports org.slurmtwin.study.search;
  exports org.slurmtwin.study.sweep;
  exports org.slurmtwin.study.waste;
  exports org.slurmtwin.study.random to
      org.slurmtwin.testkit;
  exports org.slurmtwin.study.search.random to
      org.slurmtwin.testkit;
}
