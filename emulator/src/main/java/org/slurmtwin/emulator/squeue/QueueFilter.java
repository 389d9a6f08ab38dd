package org.slurmtwin.emulator.squeue;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.cluster.User;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.event.JobState;

/** The options of squeue that choose jobs, but for {@code --jobs}. */
final class QueueFilter implements Predicate<JobView> {
  private final Call call;
  private final Arguments arguments;
  private final List<Predicate<JobView>> tests = new ArrayList<>();

  QueueFilter(Call call, Arguments arguments, EmulatedCluster cluster) {
    ClusterView view = cluster.view();
    User caller = cluster.user();
    this.call = call;
    this.arguments = arguments;
    addStates();
    addList("accounts", "SQUEUE_ACCOUNT", JobView::account);
    addList("qos", "SQUEUE_QOS", JobView::qos);
    addList("partitions", "SQUEUE_PARTITION", JobView::partition);
    addList("reservation", "", JobView::reservation);
    addList("licenses", "SQUEUE_LICENSES", job -> job.option("licenses").replaceAll(":\\d+", ""));
    Options.value(call, arguments, "name", "SQUEUE_NAMES")
        .map(Options::items)
        .ifPresent(
            names -> tests.add(job -> names.stream().anyMatch(job.name()::equalsIgnoreCase)));
    if (Options.lastOf(arguments, "me", "user").equals("me")) {
      tests.add(job -> job.user().uid() == caller.uid());
    } else {
      Options.value(call, arguments, "user", "SQUEUE_USERS")
          .map(list -> Options.uids(call, list, view))
          .ifPresent(uids -> tests.add(job -> uids.contains((long) job.user().uid())));
    }
    if (arguments.has("notme")) {
      tests.add(job -> job.user().uid() != caller.uid());
    }
    arguments.value("nodelist").ifPresent(list -> addNodes(list, view.cluster()));
    addRunTime("running-over", true, view.now());
    addRunTime("running-under", false, view.now());
    if (!arguments.has("all")
        && !arguments.has("jobs")
        && call.variable("SQUEUE_ALL").isEmpty()
        && !Privileges.isAdministrator(cluster)) {
      view.partitions().stream()
          .filter(it -> it.settings().isYes("Hidden"))
          .forEach(hidden -> tests.add(job -> !job.partition().equals(hidden.name())));
    }
  }

  @Override
  public boolean test(JobView job) {
    for (Predicate<JobView> test : tests) {
      if (!test.test(job)) {
        return false;
      }
    }
    return true;
  }

  private void addStates() {
    Optional<String> given =
        Options.value(call, arguments, "states", "SQUEUE_STATES")
            .or(() -> Optional.of("PD").filter(pending -> arguments.has("start")));
    if (given.isEmpty()) {
      tests.add(job -> !job.state().hasEnded() || job.isCompleting());
    } else if (!given.get().equalsIgnoreCase("all")) {
      Set<String> states =
          Options.items(given.get()).stream().map(this::state).collect(Collectors.toSet());
      tests.add(job -> states.contains(job.stateName()));
    }
  }

  private String state(String word) {
    return JobStates.parse(word)
        .orElseThrow(
            () -> {
              call.error("Invalid job state specified: " + word);
              return call.failure(
                  1,
                  "Valid job states include: "
                      + Ascii.toLowerCase(String.join(",", JobStates.NAMES))
                      + "\n");
            });
  }

  private void addList(String option, String variable, Function<JobView, String> own) {
    boolean exact = option.equals("partitions");
    Options.value(call, arguments, option, variable)
        .map(list -> Options.items(exact ? list : Ascii.toLowerCase(list)))
        .ifPresent(
            wanted ->
                tests.add(
                    job ->
                        !Collections.disjoint(
                            wanted,
                            Options.items(
                                exact ? own.apply(job) : Ascii.toLowerCase(own.apply(job))))));
  }

  private void addNodes(String list, Cluster cluster) {
    Hostlist wanted = Options.hostlist(call, list, "--nodelist");
    Hostlist unknown = wanted.minus(Hostlist.of(Lists.transform(cluster.nodes(), Node::name)));
    if (!unknown.isEmpty()) {
      throw call.failure(1, "Invalid node name " + unknown.names().get(0));
    }
    tests.add(job -> job.size().nodes().names().stream().anyMatch(wanted::contains));
  }

  private void addRunTime(String option, boolean over, long now) {
    Optional<String> text = arguments.value(option);
    if (text.isEmpty()) {
      return;
    }
    long seconds =
        TimeText.limit(text.get())
            .orElseThrow(
                () ->
                    call.failure(
                        1, "Invalid time specification for --" + option + ": " + text.get()))
            .seconds();
    tests.add(job -> job.state() == JobState.RUNNING && (job.elapsed(now) >= seconds) == over);
  }
}
