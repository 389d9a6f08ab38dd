package org.slurmtwin.simulator.controller.backfill;

/** Answers a {@link WillRunQuery}. {@link WillRun} is the rule. */
@FunctionalInterface
public interface WillRunTest {
  /** Returns the start, with the nodes in the query's choice; or {@code EventQueue.NEVER}. */
  long test(WillRunQuery query);
}
