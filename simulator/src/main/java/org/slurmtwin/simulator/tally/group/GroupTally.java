package org.slurmtwin.simulator.tally.group;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Association;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.tally.Groups;
import org.slurmtwin.simulator.tally.LiveRuns;
import org.slurmtwin.simulator.tally.RunListener;
import org.slurmtwin.simulator.tally.RunWork;
import org.slurmtwin.simulator.tally.WaitCounter;

/**
 * Counts each job twice: for its owner, and for its shape. One class for each pair of those would
 * make many times as many, and their memory and final sums would slow a run of 2,000 users.
 */
public final class GroupTally implements RunListener {

  private final Cluster cluster;
  private final @Nullable Accounts accounts;
  private final RunBilling billing;

  /** By user, account and partition, which make an association. */
  private final ClassSums owners = new ClassSums();

  /** By partition, QOS, size and GPUs. */
  private final ClassSums shapes = new ClassSums();

  private final WaitCounter counter = new WaitCounter(this::noteWait);

  /** For a job that was requeued, how long it has run so far and how long its last run was. */
  private final LiveRuns<long[]> requeued = new LiveRuns<>();

  // What the counter has said of the run that is being added.
  private @Nullable JobRun lastRun;
  private long wait;

  public GroupTally(Cluster cluster, Optional<Accounts> given) {
    this.cluster = cluster;
    boolean hasDatabase = cluster.settings().text("AccountingStorageType", "").endsWith("slurmdbd");
    accounts = hasDatabase ? given.orElse(null) : null;
    billing = new RunBilling(cluster);
  }

  @Override
  public void ended(JobRun run, RunWork work) {
    classify(run);
    GroupSums owner = owners.find();
    GroupSums shape = shapes.find();
    double billed = billing.of(shapes.sought, work);
    owner.addWork(work, billed);
    shape.addWork(work, billed);

    wait = GroupSums.NOT_COUNTED;
    counter.add(run);
    long[] earlier = requeued.remove(run.name(), run.job());
    long allRuns = work.seconds + (earlier == null ? 0 : earlier[0]);
    long last = run.ran() || earlier == null ? work.seconds : earlier[1];
    if (run.requeued()) {
      requeued.put(run.name(), run.job(), new long[] {allRuns, last});
      return;
    }
    if (earlier != null && !run.ran()) { // it never ran again, and belongs where it last did
      classify(requireNonNull(lastRun));
      owner = owners.find();
      shape = shapes.find();
    }
    owner.addJob(run, wait, allRuns, last);
    shape.addJob(run, wait, allRuns, last);
  }

  private void noteWait(JobRun run, long seconds) {
    lastRun = run;
    wait = seconds;
  }

  private void classify(JobRun run) {
    JobClass shape = shapes.sought;
    JobClass owner = owners.sought;
    shape.setShape(run);
    owner.user = run.job().user();
    owner.account = run.account();
    if (run.state() == JobState.REJECTED) {
      addDefaults(owner, shape);
    }
    owner.partition = shape.partition;
  }

  /** A job that was refused has only the names that it gave. */
  private void addDefaults(JobClass owner, JobClass shape) {
    if (shape.partition.isEmpty()) {
      shape.partition = cluster.defaultPartition().map(Partition::name).orElse("");
    }
    Association own =
        accounts == null
            ? null
            : accounts.find(owner.user, owner.account, shape.partition).orElse(null);
    if (own != null) {
      owner.account = own.account();
      shape.qos = shape.qos.isEmpty() ? own.impliedQos() : shape.qos;
    }
  }

  /** Adds the classes up, once the run is over. */
  public Groups groups() {
    return new GroupTotals(owners.byClass, shapes.byClass, cluster, accounts).groups();
  }
}
