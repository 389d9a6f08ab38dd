package org.slurmtwin.emulator.squeue;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.Iteration;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;

/** {@code squeue}. */
public final class Squeue implements Command {
  private static final String TABLE =
      """
      A/accounts= a/all r/array expand-patterns O/Format= o/format= federation helpstate helpformat
      helpFormat hide i/iterate= j/jobs? local l/long L/licenses= M/clusters,cluster= me n/name=
      noconvert w/nodelist,node,nodes= h/noheader notme only-job-state p/partitions= P/priority q/qos=
      R/reservation= running-over= running-under= sibling S/sort= start s/steps? t/states=
      u/user,users= json?"""
          + Options.COMMON;
  private static final String USAGE =
      """
      Usage: squeue [-A account] [--clusters names] [-i seconds] [--job jobid]
                    [-n name] [-o format] [--only-job-state] [-p partitions]
                    [--qos qos] [--reservation reservation] [--sort fields] [--start]
                    [--step step_id] [-t states] [-u user_name] [--usage]
                    [-L licenses] [-w nodes] [--federation] [--local] [--sibling]
                    [--expand-patterns] [--json=data_parser] [--yaml=data_parser]
                    [--running-over=time] [--running-under=time] [-ahjlrsv]
      """;
  private static final OptionTable OPTIONS = new OptionTable("squeue", TABLE);

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Squeue(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE) || answerHelp(call, arguments)) {
      return 0;
    }
    return Iteration.run(cluster, call, arguments, () -> report(call, arguments));
  }

  private int report(Call call, Arguments arguments) {
    List<JobSelector> selectors = selectors(call, arguments);
    var filter = new QueueFilter(call, arguments, cluster);
    boolean clusterNamed = Options.namesCluster(call, arguments, view);
    LineFormat format = QueueFormat.of(call, arguments);
    boolean steps = arguments.has("steps");
    Options.requireController(
        cluster, 1, steps ? "slurm_get_job_steps error: " : "slurm_load_jobs error: ");
    List<JobView> jobs = load(selectors, arguments).stream().filter(filter).toList();
    if (arguments.has("json")) {
      return JsonOption.print(
          cluster,
          call,
          arguments.value("json").orElse(""),
          json ->
              steps
                  ? json.steps(jobs)
                  : arguments.has("only-job-state") ? json.jobStates(jobs) : json.jobs(jobs));
    }
    var times = new TimeText(call, view);
    var out = new StringBuilder();
    if (!arguments.has("noheader")) {
      out.append(Iteration.isDated(arguments) ? times.dateLine(view.now()) + "\n" : "");
      out.append(clusterNamed ? "CLUSTER: " + view.cluster().name() + "\n" : "");
      format.appendHeader(out);
    }
    call.print(out); // Slurm prints the header even if it then refuses the order
    out.setLength(0);
    if (steps) {
      appendSteps(out, format, jobs, selectors, times);
    } else {
      var fields = new JobFields(call, arguments, view, times);
      boolean narrowed = selectors.stream().anyMatch(it -> it.task() >= 0);
      rows(call, arguments, jobs).stream()
          .map(row -> narrowed ? row.withoutThrottle() : row)
          .forEach(row -> format.appendRow(out, field -> fields.value(field, row)));
    }
    call.print(out);
    return 0;
  }

  private static boolean answerHelp(Call call, Arguments arguments) {
    switch (Options.lastOf(arguments, "helpstate", "helpformat", "helpFormat")) {
      case "helpstate" -> JobStates.NAMES.forEach(name -> call.println(Ascii.toLowerCase(name)));
      case "helpformat" -> call.print(ReportTable.grid(JobFields.TABLE.letters(), 5));
      case "helpFormat" -> call.print(ReportTable.grid(JobFields.TABLE.names(), 19));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The value of {@code -j} or {@code -s} is optional, so one that stands apart is an operand. */
  private static List<JobSelector> selectors(Call call, Arguments arguments) {
    List<String> operands = arguments.operands();
    boolean takesList = arguments.has("jobs") || arguments.has("steps");
    if (operands.size() > (takesList ? 1 : 0)) {
      call.print(USAGE);
      throw call.failure(1, "Unrecognized option: " + operands.get(takesList ? 1 : 0));
    }
    String list =
        operands.isEmpty()
            ? arguments.value("steps").or(() -> arguments.value("jobs")).orElse("")
            : operands.get(0);
    return JobSelector.parseList(call, list);
  }

  /**
   * Slurm asks for a single job by its id, which fails if it is unknown. It filters for several.
   */
  private List<JobView> load(List<JobSelector> selectors, Arguments arguments) {
    if (selectors.size() != 1) {
      return selectors.isEmpty() && arguments.operands().isEmpty()
          ? view.jobs()
          : JobSelector.select(selectors, view.jobs(JobSelector.ids(selectors)), true);
    }
    List<JobView> jobs = view.jobs(selectors.get(0).id());
    if (jobs.isEmpty()
        && !arguments.has("steps")
        && !arguments.has("only-job-state")
        && !arguments.has("json")) {
      throw new CommandFailure(1, "slurm_load_jobs error: Invalid job id specified");
    }
    return JobSelector.select(selectors, jobs, true);
  }

  /** A range of tasks is sorted as one row, even if each then gets a line. */
  private List<QueueRow> rows(Call call, Arguments arguments, List<JobView> jobs) {
    boolean perTask = arguments.has("array") || call.variable("SQUEUE_ARRAY").isPresent();
    List<QueueRow> rows =
        perTask ? jobs.stream().map(QueueRow::of).toList() : QueueRow.combined(jobs);
    if (arguments.has("priority") || call.variable("SQUEUE_PRIORITY").isPresent()) {
      rows =
          rows.stream()
              .flatMap(row -> Options.items(row.partition()).stream().map(row::in))
              .toList();
    }
    List<QueueRow> sorted = new ArrayList<>(rows);
    String usual =
        arguments.has("start") ? "S" : arguments.has("only-job-state") ? "t" : QueueOrder.USUAL;
    QueueOrder.sort(
        sorted, Options.value(call, arguments, "sort", "SQUEUE_SORT").orElse(usual), call, view);
    return perTask
        ? sorted.stream()
            .flatMap(
                row ->
                    JobSelector.expand(row.job())
                        .map(task -> QueueRow.of(task).in(row.partition())))
            .toList()
        : sorted;
  }

  /** By partition and id, with the batch step after srun's. */
  private void appendSteps(
      StringBuilder out,
      LineFormat format,
      List<JobView> jobs,
      List<JobSelector> selectors,
      TimeText times) {
    for (JobView job :
        jobs.stream().sorted(comparing(JobView::partition).thenComparing(Cells.BY_ID)).toList()) {
      job.steps().stream()
          .filter(step -> step.end() == 0)
          .filter(
              step ->
                  selectors.isEmpty()
                      || selectors.stream()
                          .anyMatch(
                              it ->
                                  it.names(job)
                                      && (it.step().isEmpty() || it.step().equals(step.label()))))
          .sorted(comparingLong(step -> Integer.toUnsignedLong(step.id())))
          .forEach(
              step ->
                  format.appendRow(out, field -> StepFields.value(field, job, step, view, times)));
    }
  }
}
