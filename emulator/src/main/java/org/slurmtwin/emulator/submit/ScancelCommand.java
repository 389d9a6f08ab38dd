package org.slurmtwin.emulator.submit;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.job.JobRunner;

/** scancel. */
public final class ScancelCommand implements Command {
  private static final List<String> FROM_ENVIRONMENT =
      List.of("account", "name", "partition", "qos", "state", "user", "wckey");

  private static final String OPTIONS =
      """
          !autocomplete= A/account= !admin-comment= b/batch ctld !c/cron f/full help H/hurry
          !i/interactive M/clusters,cluster= n/name,jobname= me w/nodelist= p/partition= q/qos=
          Q/quiet R/reservation= !sibling= s/signal= t/state= usage u/user= v/verbose V/version
          wckey=
          """;

  private final OptionTable table = new OptionTable("scancel", OPTIONS);
  private final EmulatedCluster cluster;
  private final JobRunner runner;

  public ScancelCommand(EmulatedCluster cluster, JobRunner runner) {
    this.cluster = cluster;
    this.runner = runner;
  }

  @Override
  public int run(Call call) {
    List<String> words = new ArrayList<>();
    for (String name : FROM_ENVIRONMENT) {
      call.variable("SCANCEL_" + Ascii.toUpperCase(name))
          .ifPresent(value -> words.add("--" + name + "=" + value));
    }
    words.addAll(call.arguments());
    Arguments given = table.parse(words);
    return Options.answerAbout(call, given, cluster.view(), OPTIONS)
        ? 0
        : new Cancellation(cluster, runner, call, given).run();
  }
}
