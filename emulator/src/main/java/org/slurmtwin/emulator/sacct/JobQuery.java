package org.slurmtwin.emulator.sacct;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Longs;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.AssociationIds;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Qos;

/** The options of sacct that choose runs and steps. */
public final class JobQuery {
  private final Call call;
  private final Arguments arguments;
  private final ClusterView view;
  private final List<JobSelector> selectors;
  private final ListMultimap<Long, JobSelector> stepSelectors;
  private final TimeWindow window;
  private final Optional<Hostlist> nodes;
  private Predicate<JobView> test = run -> true;

  public JobQuery(Call call, Arguments arguments, EmulatedCluster cluster, TimeText times) {
    this.call = call;
    this.arguments = arguments;
    view = cluster.view();
    selectors = items("jobs").stream().map(this::selector).toList();
    stepSelectors =
        Multimaps.index(
            selectors.stream().filter(it -> !it.step().isEmpty()).toList(), JobSelector::id);
    window = TimeWindow.of(call, arguments, !selectors.isEmpty(), times, view.now());
    nodes = arguments.value("nodelist").map(list -> Options.hostlist(call, list, "--nodelist"));
    addTime();
    addOwners(cluster);
    addList("accounts", JobView::account);
    addList("constraints", run -> run.request().resources().constraint());
    addList("name", JobView::name);
    addList("partition", JobView::partition);
    addList("reason", run -> "None");
    addList("wckeys", run -> run.option("wckey"));
    addQos();
    addRange("nnodes", run -> run.hasNodes() ? run.size().nodeCount() : 0);
    addRange("ncpus", run -> run.hasNodes() ? run.size().cpus() : 0);
    addTimeLimit();
    if (arguments.has("associations")) {
      var ids = new AssociationIds(view);
      addList("associations", run -> Integer.toString(ids.of(run)));
    }
    List<String> clusters =
        Options.items(Options.value(call, arguments, "clusters", "SLURM_CLUSTERS").orElse("all"));
    if (clusters.stream().noneMatch(name -> Options.isThisCluster(name, view))) {
      test = run -> false;
    }
  }

  TimeWindow window() {
    return window;
  }

  /** In the order of submission, and only each job's last run unless duplicates are asked for. */
  public List<JobView> runs() {
    // The database has no row for a task that waits in a range.
    List<JobView> runs =
        selectors.isEmpty()
            ? view.history()
            : JobSelector.select(selectors, view.history(JobSelector.ids(selectors)), false);
    Map<Object, JobView> kept = new LinkedHashMap<>();
    boolean duplicates = arguments.has("duplicates");
    for (JobView run : runs) {
      if (test.test(run) && isOnNodes(run.size()::nodes)) {
        kept.put(duplicates ? run : run.id(), run);
      }
    }
    return kept.values().stream()
        .flatMap(arguments.has("array") ? JobSelector::expand : Stream::of)
        .sorted(comparingLong(JobView::submitTime).thenComparing(Cells.BY_ID))
        .toList();
  }

  /** A job's own line is left out if steps of it are asked for by their ids. */
  boolean showsJobOf(JobView run) {
    return stepsAskedOf(run).isEmpty();
  }

  List<StepView> stepsOf(JobView run) {
    List<String> asked = stepsAskedOf(run);
    return run.steps().stream()
        .filter(step -> asked.isEmpty() || asked.contains(step.label()))
        .filter(step -> window.overlaps(step.start(), step.end()) && isOnNodes(step::nodes))
        .toList();
  }

  private List<String> stepsAskedOf(JobView run) {
    return LongStream.of(run.id(), run.arrayJobId(), run.hetJobId())
        .mapToObj(stepSelectors::get)
        .flatMap(List::stream)
        .filter(selector -> selector.names(run))
        .map(JobSelector::step)
        .toList();
  }

  private boolean isOnNodes(Supplier<Hostlist> own) {
    return nodes.isEmpty() || own.get().names().stream().anyMatch(nodes.get()::contains);
  }

  private JobSelector selector(String text) {
    String why =
        text.matches("0+")
            ? ": JobID can not be zero"
            : text.matches("\\d.*") ? ": JobID includes unexpected non-numeric characters" : "";
    return JobSelector.parse(text)
        .orElseThrow(() -> Options.fatal(call, "Bad job/step specified: " + text + why));
  }

  /** A job that has never been eligible, as a held one, is found only by its id. */
  private void addTime() {
    List<String> states =
        items("state").stream()
            .map(
                word ->
                    JobStates.parse(word)
                        .orElseThrow(
                            () ->
                                Options.fatal(call, "unrecognized job state value '" + word + "'")))
            .toList();
    add(
        states.isEmpty()
            ? run ->
                window.overlaps(
                    selectors.isEmpty() ? run.eligibleTime() : run.submitTime(), run.endTime())
            : run -> states.stream().anyMatch(state -> window.saw(run, state)));
  }

  private void addOwners(EmulatedCluster cluster) {
    Set<Long> uids = new HashSet<>();
    for (String name : items("user")) {
      uids.add(
          view.users().uid(name).orElseThrow(() -> call.failure(1, "Invalid user id: " + name)));
    }
    if (uids.isEmpty() && selectors.isEmpty() && !Privileges.isAdministrator(cluster)) {
      uids.add(cluster.user().uid());
    }
    if (!uids.isEmpty() && !arguments.has("allusers") && !uids.contains(-1L)) {
      add(run -> uids.contains((long) run.user().uid()));
    }
    List<String> groups = items("group");
    for (String group : groups) {
      if (Longs.tryParse(group) == null && !view.users().hasGroup(group)) {
        throw call.failure(1, "Invalid group id: " + group);
      }
    }
    if (!groups.isEmpty()) {
      add(
          run ->
              groups.contains(run.user().group())
                  || groups.contains(Integer.toString(run.user().gid())));
    }
  }

  private void addQos() {
    for (String name : items("qos")) {
      if (view.accounts().qos(name).isEmpty()) {
        call.error(
            "You gave a bad qos '"
                + name
                + "'. Valid QOS's are "
                + view.accounts().qos().stream().map(Qos::name).collect(joining(",")));
        throw Options.fatal(call, "problem processing qos list");
      }
    }
    addList("qos", JobView::qos);
  }

  private void addList(String option, Function<JobView, String> own) {
    List<String> wanted = items(option);
    if (!wanted.isEmpty()) {
      add(run -> wanted.stream().anyMatch(own.apply(run)::equalsIgnoreCase));
    }
  }

  /** Takes a number, or two with a dash between. */
  private void addRange(String option, ToLongFunction<JobView> own) {
    for (String text : arguments.values(option)) {
      if (!text.matches("\\d{1,9}(-\\d{1,9})?")) {
        throw call.failure(1, "invalid " + option + " range '" + text + "'");
      }
      long least = Long.parseLong(text.replaceFirst("-.*", ""));
      long most = Long.parseLong(text.replaceFirst(".*-", ""));
      add(run -> own.applyAsLong(run) >= least && own.applyAsLong(run) <= most);
    }
  }

  /** A least limit alone asks for exactly that limit, and a greatest alone is ignored. */
  private void addTimeLimit() {
    Optional<TimeLimit> least = arguments.value("timelimit-min").map(this::limit);
    if (least.isPresent()) {
      TimeLimit most = arguments.value("timelimit-max").map(this::limit).orElse(least.get());
      add(run -> !least.get().exceeds(run.timeLimit()) && !run.timeLimit().exceeds(most));
    }
  }

  private TimeLimit limit(String text) {
    return TimeText.limit(text)
        .orElseThrow(() -> Options.fatal(call, "Invalid time limit specification"));
  }

  private void add(Predicate<JobView> more) {
    test = test.and(more);
  }

  /** Each of these options may be given several times. */
  private List<String> items(String option) {
    return Options.items(String.join(",", arguments.values(option)));
  }
}
