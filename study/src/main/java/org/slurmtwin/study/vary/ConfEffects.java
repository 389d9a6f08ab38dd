package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Finds a setting of slurm.conf that cannot take effect in a variant. A study of it would report
 * "no difference", which is a statement about the setting that nobody has tested. Each check throws
 * {@link IllegalArgumentException} with the cause.
 */
final class ConfEffects {
  private final Scenario base;
  private final Scenario variant;
  private final Cluster cluster;
  private final Settings conf;
  private final Supplier<List<String>> notModelled = Suppliers.memoize(this::findNotModelled);

  ConfEffects(Scenario base, Scenario variant) {
    this.base = base;
    this.variant = variant;
    cluster = variant.cluster();
    conf = cluster.settings();
  }

  /** {@code option} is empty where the whole key is set. */
  void requireOfGlobal(String key, String option, String value) {
    requireSlurm();
    if (!value.isEmpty()) {
      String setting = key + "=" + (option.isEmpty() ? conf.text(key, value) : option);
      requireModelled(note -> note.equalsIgnoreCase(setting) || note.startsWith(key + ": "));
    }
    checkArgument(
        !option.startsWith("bf_") || !conf.text("SchedulerType", "").equals("sched/builtin"),
        "sched/builtin does not backfill; also set SchedulerType=sched/backfill");
    requireMultifactor(key, key.matches("Priority(?!Type).*|FairShareDampeningFactor"), value);
    if (Precedence.isPowerKey(key)) {
      requireReach(key, conf, Hostlist.EMPTY);
    }
    if (!value.matches("0?")) {
      requireFeatureOf(key);
    }
    requireNotOverridden(key);
  }

  /** These keys only tune a feature that another key turns on. */
  private void requireFeatureOf(String key) {
    if (key.matches("(?i)PriorityWeight(Fairshare|Assoc|QOS)|FairShareDampeningFactor")) {
      AccountParameters.requireDatabase(conf, key);
    }
    if (key.matches("(?i)PriorityWeight(Assoc|QOS)")) {
      checkArgument(
          variant.accounts().isPresent(),
          "without accounts, %s weighs all jobs alike; name them with --accounts or accounts:",
          key);
    } else if (key.matches("(?i)(Resume|Suspend)Rate")) {
      requirePowerSaving(key);
    } else if (key.matches("(?i)PreemptExemptTime|PreemptParameters")) {
      requirePreemption();
    }
  }

  private void requirePreemption() {
    checkArgument(
        !conf.text("PreemptType", "preempt/none").equals("preempt/none"),
        "nothing is preempted here; also set PreemptType=preempt/partition_prio and a PreemptMode");
  }

  private void requirePowerSaving(String key) {
    checkArgument(
        conf.has("ResumeProgram") && conf.has("SuspendProgram"),
        "power saving is off, so %s has no effect; also set ResumeProgram and SuspendProgram",
        key);
  }

  void requireOfPartition(Partition partition, String key, String value) {
    requireSlurm();
    requireModelled(note -> note.equals(key + " of partition " + partition.name()));
    requireMultifactor(key, key.equals("PriorityJobFactor"), value);
    Settings own = partition.settings();
    if (!own.has(key)) {
      checkArgument(
          !key.equals("DefaultTime") || value.matches("(?i)NONE|"),
          "Slurm ignores a DefaultTime above MaxTime; also set partition.%s.MaxTime",
          partition.name());
      return;
    }
    if (Precedence.isPowerKey(key)) {
      requireReach(key, own, partition.nodes());
    } else if (key.matches("(?i)(Allow|Deny)(Accounts|Qos)|QOS")
        && !value.equalsIgnoreCase("ALL")) {
      AccountParameters.requireDatabase(conf, key);
      checkArgument(
          !key.equalsIgnoreCase("QOS")
              || variant.accounts().flatMap(all -> all.qos(value)).isPresent(),
          "the accounts have no QOS %s; add it to them",
          value);
    } else if (key.matches("PreemptMode|GraceTime") && !value.matches("(?i)OFF|0")) {
      requirePreemption();
    } else if (key.equals("DefaultTime") && variant.workload().hasTrueStarts()) {
      checkArgument(
          anyJob(job -> job.request().timeLimit() == null),
          "every recorded job has its own time limit, so none takes the default; take theirs off"
              + " with a rule that has unset: time");
    }
  }

  private void requireSlurm() {
    checkArgument(
        !(variant.policy() instanceof PoolPolicy),
        "this scheduler sees one pool of processors, and no setting of Slurm's; use scheduler=slurm");
  }

  private void requireMultifactor(String key, boolean needsIt, String value) {
    checkArgument(
        !needsIt || value.matches("0?") || !conf.text("PriorityType", "").equals("priority/basic"),
        "priority/basic ignores %s; also set PriorityType=priority/multifactor",
        key);
  }

  private void requireModelled(Predicate<String> isAbout) {
    checkArgument(
        notModelled.get().stream().noneMatch(isAbout),
        "this setting is not modelled, so it would seem to change nothing; docs/coverage.md lists"
            + " what is");
  }

  /** The controller names what it does not model as it starts, so this asks it. */
  private List<String> findNotModelled() {
    Simulation idle = Simulation.of(variant.withWorkload(Workload.of(List.of())));
    idle.advanceTo(0);
    return idle.finish().notModelled();
  }

  /** Some node, of these or else of any, must end up with the value that {@code given} has. */
  private void requireReach(String key, Settings given, Hostlist members) {
    long value = given.number(key, Settings.INFINITE);
    if (value == Settings.INFINITE) {
      return;
    }
    requirePowerSaving(key);
    Map<String, Long> values = Precedence.ofEachNode(cluster, key, Settings.INFINITE);
    List<String> reached =
        (members.isEmpty() ? values.keySet() : members.names())
            .stream().filter(node -> values.getOrDefault(node, value) == value).toList();
    checkArgument(
        values.isEmpty() || !reached.isEmpty(),
        "each node takes %s from its own line, or the largest from its partitions, which overrides"
            + " this; change that one as partition.NAME.%s or node.NAME.%s",
        key,
        key,
        key);
  }

  private void requireNotOverridden(String key) {
    // The global PreemptMode also switches preemption on and off, whatever the partitions say.
    if (key.equals("PreemptMode")
        && !conf.get("PreemptType").equals(base.cluster().settings().get("PreemptType"))) {
      return;
    }
    Map<String, String> own = new LinkedHashMap<>();
    for (Partition partition : cluster.partitions()) {
      Precedence.overridingKey(partition, key).ifPresent(its -> own.put(partition.name(), its));
    }
    List<String> usual = cluster.defaultPartition().map(Partition::name).stream().toList();
    Predicate<Job> isReached =
        job -> {
          List<String> asked = job.request().partitions();
          return !own.keySet().containsAll(asked.isEmpty() ? usual : asked);
        };
    if (!own.isEmpty() && variant.workload().size() > 0 && !anyJob(isReached)) {
      Map.Entry<String, String> first = own.entrySet().iterator().next();
      throw new IllegalArgumentException(
          "every partition that jobs use overrides %s with its own; change partition.%s.%s instead"
              .formatted(key, first.getKey(), first.getValue()));
    }
  }

  private boolean anyJob(Predicate<Job> test) {
    try (JobStream jobs = variant.workload().open()) {
      Job job = jobs.next();
      while (job != null && !test.test(job)) {
        job = jobs.next();
      }
      return job != null;
    }
  }
}
