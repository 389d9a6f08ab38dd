package org.slurmtwin.emulator.submit;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.JobState;

/** scancel's options that choose among jobs. */
final class CancelFilter {
  private static final Map<String, Function<JobView, String>> FIELDS =
      Map.of(
          "account", JobView::account,
          "name", JobView::name,
          "partition", JobView::partition,
          "qos", JobView::qos,
          "reservation", JobView::reservation,
          "wckey", job -> job.option("wckey"));

  private static final Map<String, JobState> STATES =
      Map.of(
          "PD", JobState.PENDING,
          "PENDING", JobState.PENDING,
          "R", JobState.RUNNING,
          "RUNNING", JobState.RUNNING,
          "S", JobState.SUSPENDED,
          "SUSPENDED", JobState.SUSPENDED);

  private final List<Predicate<JobView>> tests = new ArrayList<>();

  CancelFilter(EmulatedCluster cluster, Call call, Arguments given) {
    FIELDS.forEach(
        (name, field) ->
            given.value(name).ifPresent(value -> tests.add(job -> field.apply(job).equals(value))));
    given
        .value("state")
        .map(CancelFilter::state)
        .ifPresent(it -> tests.add(job -> job.state() == it));
    given
        .value("nodelist")
        .map(text -> hosts(call, text))
        .ifPresent(hosts -> tests.add(job -> !job.size().nodes().intersect(hosts).isEmpty()));
    Optional<String> user =
        given.has("me") ? Optional.of(cluster.user().name()) : given.value("user");
    user.map(
            name ->
                cluster
                    .view()
                    .users()
                    .find(name)
                    .orElseThrow(() -> call.failure(1, "Invalid user name: " + name)))
        .ifPresent(known -> tests.add(job -> job.user().name().equals(known.name())));
  }

  boolean isEmpty() {
    return tests.isEmpty();
  }

  boolean takes(JobView job) {
    return tests.stream().allMatch(test -> test.test(job));
  }

  private static JobState state(String text) {
    JobState state = STATES.get(Ascii.toUpperCase(text));
    if (state == null) {
      throw new CommandFailure(
          1,
          "Invalid job state specified: "
              + text
              + "\nValid job states are PENDING, RUNNING, and SUSPENDED");
    }
    return state;
  }

  private static Hostlist hosts(Call call, String text) {
    try {
      return Hostlist.parse(text);
    } catch (IllegalArgumentException e) {
      throw call.failure(1, "Invalid node list specified");
    }
  }
}
