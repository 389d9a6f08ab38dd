package org.slurmtwin.emulator.scontrol;

import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Prompt;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;

/** {@code scontrol}. */
public final class Scontrol implements Command {
  private static final String TABLE =
      """
      a/all M/clusters,cluster= d/details federation F/future hide local o/oneliner Q/quiet sibling
      !u/uid= json? h/"""
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("scontrol", TABLE);
  private static final String VERBS =
      """
      abort:5 cancel_reboot:3 cluster:3 completing:2 create:2 delete:3 errnumstr:2 fsdampeningfactor:3
      getaddrs:8 getent:6 hold:4 holdu:5 listjobs:5 listpids:1 liststeps:5 notify:1 pidinfo:3 ping:3
      power:3 reboot:3 reconfigure:3 release:3 requeue:3 requeuehold:11 resume:3 schedloglevel:3
      setdebug:2 setdebugflags:9 show:3 shutdown:8 suspend:2 takeover:8 token:3 top:3 uhold:3 update:1
      version:4 wait_job:2 write:5
      """;

  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final ClusterView view;
  private final ConfiguredFields configured;

  public Scontrol(EmulatedCluster cluster, JobRunner runner) {
    this.runner = runner;
    this.cluster = cluster;
    view = cluster.view();
    configured = new ConfiguredFields(view);
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    }
    Options.namesCluster(call, arguments, view);
    return Prompt.run(cluster, call, arguments.operands(), words -> run(call, arguments, words));
  }

  private int run(Call call, Arguments arguments, List<String> words) {
    String verb = Options.keyword(words.get(0), VERBS);
    List<String> rest = words.subList(1, words.size());
    var jobs = new JobActions(cluster, call);
    var admin = new AdminActions(cluster, call);
    if (rest.isEmpty() && verb.matches("create|delete|update")) {
      throw new CommandFailure(1, "too few arguments for " + verb + " keyword");
    } else if ((rest.size() < 2 && verb.equals("notify"))
        || (rest.isEmpty()
            && verb.matches("u?holdu?|release|requeue.*|resume|show|suspend|top|wait_job|write"))) {
      throw new CommandFailure(1, "too few arguments for keyword:" + words.get(0));
    } else if (rest.size() > (verb.equals("show") ? 2 : 0)
        && verb.matches("completing|ping|reconfigure|show|version")) {
      throw new CommandFailure(1, "too many arguments for keyword:" + words.get(0));
    }
    switch (verb) {
      case "" -> throw new CommandFailure(1, "invalid keyword: " + words.get(0));
      case "version" -> call.println("slurm " + view.release());
      case "completing" -> printCompleting(call);
      case "token" -> TokenRequest.print(cluster, call, rest);
      case "notify" ->
          jobs.notify(runner, rest.get(0), String.join(" ", rest.subList(1, rest.size())));
      case "top" -> throw jobs.refusalOfTop(rest.get(0));
      case "write" -> jobs.write(rest);
      default -> {
        return switch (verb) {
          case "show" -> new Show(cluster, configured, call, arguments).print(rest);
          case "ping" ->
              arguments.has("json")
                  ? JsonOption.print(
                      cluster, call, arguments.value("json").orElse(""), SlurmJson::pings)
                  : ping(call, view);
          case "hold", "holdu", "uhold", "release", "requeue", "requeuehold", "suspend", "resume" ->
              jobs.apply(verb.replace("holdu", "uhold"), rest);
          case "wait_job" -> jobs.awaitNodes(rest.get(0));
          case "update" ->
              JobUpdate.isOfJobs(rest)
                  ? new JobUpdate(cluster, call, rest).apply()
                  : admin.apply(verb, rest);
          default -> admin.apply(verb, rest);
        };
      }
    }
    return 0;
  }

  static int ping(Call call, ClusterView view) {
    List<ClusterView.ControllerHost> hosts = view.controllers();
    for (int rank = 0; rank < hosts.size(); rank++) {
      String role = rank == 0 ? "primary" : hosts.size() == 2 ? "backup" : "backup" + rank;
      call.println(
          "Slurmctld("
              + role
              + ") at "
              + hosts.get(rank).name()
              + " is "
              + (hosts.get(rank).up() ? "UP" : "DOWN"));
    }
    return hosts.stream().anyMatch(ClusterView.ControllerHost::up) ? 0 : 1;
  }

  private void printCompleting(Call call) {
    Options.requireController(cluster, 1, "slurm_load_jobs error: ");
    var times = new TimeText(call, view);
    for (JobView job : view.jobs()) {
      if (job.isCompleting()) {
        call.println(
            "JobId="
                + job.id()
                + " EndTime="
                + times.of(job.endTime(), "Unknown")
                + " CompletingTime="
                + TimeText.span(view.now() - job.endTime())
                + " Nodes(COMPLETING)="
                + job.size().nodes()
                + " ");
      }
    }
  }
}
