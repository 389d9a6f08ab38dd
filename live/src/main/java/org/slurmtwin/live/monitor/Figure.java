package org.slurmtwin.live.monitor;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;

/** A number that a threshold can name. */
enum Figure {
  PENDING_JOBS,
  RUNNING_JOBS,
  LONGEST_WAIT_S,
  BAD_NODES,
  IDLE_NODES,
  FREE_CPUS,
  FREE_GPUS;

  private static final Pattern THRESHOLD =
      Pattern.compile("\\s*(\\w+)\\s*([<>])(=?)\\s*(\\d{1,18})\\s*");

  static Predicate<Poll> condition(String threshold) {
    Matcher form = THRESHOLD.matcher(threshold);
    checkArgument(
        form.matches(), "'%s' is no threshold; write it as 'pending_jobs > 500'", threshold);
    List<String> names =
        Arrays.stream(values()).map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(form.group(1).toLowerCase(Locale.ROOT));
    checkArgument(
        index >= 0,
        "there is no figure '%s'; use one of %s",
        form.group(1),
        String.join(", ", names));
    int side = form.group(2).equals(">") ? 1 : -1;
    boolean orEqual = !form.group(3).isEmpty();
    long bound = Long.parseLong(form.group(4));
    return poll -> {
      int order = Long.signum(values()[index].of(poll) - bound);
      return order == side || (orEqual && order == 0);
    };
  }

  long of(Poll poll) {
    Stream<NodeStatus> usable =
        poll.nodes().stream().filter(node -> !node.state().isBad() && !node.state().isOff());
    return switch (this) {
      case PENDING_JOBS -> poll.countJobs(QueuedJob::isPending);
      case RUNNING_JOBS -> poll.countJobs(QueuedJob::isRunning);
      case LONGEST_WAIT_S ->
          poll.jobs().stream()
              .filter(QueuedJob::waitsForTheCluster)
              .mapToLong(job -> poll.time().getEpochSecond() - job.submit())
              .max()
              .orElse(0);
      case BAD_NODES -> poll.nodes().stream().filter(node -> node.state().isBad()).count();
      case IDLE_NODES -> usable.filter(node -> node.state().is("IDLE")).count();
      case FREE_CPUS -> usable.mapToLong(node -> node.cpus() - node.allocatedCpus()).sum();
      case FREE_GPUS -> usable.mapToLong(node -> node.gpus() - node.allocatedGpus()).sum();
    };
  }
}
