package org.slurmtwin.emulator.sacct;

import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.JobStates;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.ReportTable;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;

/** {@code sacct}. */
public final class Sacct implements Command {
  private static final String TABLE =
      """
      A/accounts= L/allclusters X/allocations a/allusers array x/associations= B/batch-script b/brief
      M/clusters,cluster= c/completion C/constraints= delimiter= D/duplicates E/endtime= env-vars
      expand-patterns federation !f/file= !F/flags= o/format,fields= g/group,gid= e/helpformat
      !helpreason helpstate j/jobs= local l/long name= I/ncpus= i/nnodes= noconvert N/nodelist=
      n/noheader p/parsable P/parsable2 r/partition= q/qos= R/reason= S/starttime= s/state=
      K/timelimit-max= k/timelimit-min= T/truncate u/user,uid= units= use-local-uid W/wckeys=
      whole-hetjob? json? h/"""
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sacct", TABLE, 1, "");

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sacct(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE) || answerHelp(call, arguments)) {
      return 0;
    }
    if (!arguments.operands().isEmpty()) {
      call.error("Unknown arguments:");
      arguments.operands().forEach(word -> call.error(" " + word));
      return 1;
    }
    if (arguments.has("completion")) {
      throw new CommandFailure(1, "Slurm job completion is disabled");
    } else if (!view.hasAccounting() && !Privileges.isAdministrator(cluster)) {
      // An admin level comes from slurmdbd, so one without it is the caller in a TestCluster.
      throw new CommandFailure(1, "Slurm accounting storage is disabled");
    }
    var times = new TimeText(call, view);
    var query = new JobQuery(call, arguments, cluster, times);
    List<ReportTable.Column> columns = SacctColumns.of(call, arguments);
    Options.requireDatabase(call, view);
    List<JobView> runs = query.runs();
    if (arguments.has("json")) {
      return JsonOption.print(
          cluster,
          call,
          arguments.value("json").orElse(""),
          json -> json.accountedJobs(runs, !arguments.has("allocations")));
    }
    if (arguments.has("batch-script") || arguments.has("env-vars")) {
      printStored(call, arguments, runs);
      return 0;
    }
    var table = new ReportTable(columns, arguments);
    var fields = new SacctFields(call, arguments, view, times, query.window());
    for (JobView run : runs) {
      if (arguments.has("allocations") || query.showsJobOf(run)) {
        table.add(field -> fields.ofJob(field, run));
      }
      if (!arguments.has("allocations")) {
        query.stepsOf(run).forEach(step -> table.add(field -> fields.ofStep(field, run, step)));
      }
    }
    call.print(table.toString());
    return 0;
  }

  private static boolean answerHelp(Call call, Arguments arguments) {
    switch (Options.lastOf(arguments, "helpformat", "helpstate")) {
      case "helpformat" -> call.print(ReportTable.grid(SacctColumns.names(), 19));
      case "helpstate" ->
          call.print(ReportTable.grid(JobStates.NAMES.subList(0, JobStates.FIRST_FLAG), 19));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** slurmdbd keeps a job's script and environment only if AccountingStoreFlags says so. */
  private void printStored(Call call, Arguments arguments, List<JobView> runs) {
    boolean script = arguments.has("batch-script");
    if (!arguments.has("jobs")) {
      throw Options.fatal(
          call,
          "When requesting job "
              + (script ? "scripts" : "environment")
              + " you must also request specific jobs with the '-j' option.");
    }
    boolean stored = view.stores(script ? "job_script" : "job_env");
    if (stored && !script) {
      throw CommandFailure.unsupported("sacct", "--env-vars");
    }
    for (JobView run : runs) {
      if (!arguments.has("noheader")) {
        call.println(
            script
                ? "Batch Script for " + run.label()
                : "Environment used for " + run.label() + " (must be batch to display)");
        call.println("-".repeat(80));
      }
      call.print(Cells.or(stored ? run.details().submitted().script() : "", "NONE\n"));
    }
  }
}
