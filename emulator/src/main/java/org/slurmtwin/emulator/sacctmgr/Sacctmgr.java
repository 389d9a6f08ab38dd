package org.slurmtwin.emulator.sacctmgr;

import java.util.List;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.Prompt;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;

/** {@code sacctmgr}. The accounts are those that the scenario gives, and cannot be changed. */
public final class Sacctmgr implements Command {
  private static final String TABLE =
      "s/associations i/immediate n/noheader p/parsable P/parsable2 Q/quiet r/readonly json? h/"
          + Options.COMMON;
  private static final OptionTable OPTIONS = new OptionTable("sacctmgr", TABLE);
  private static final String VERBS =
      "add:3 archive:3 clear:3 create:3 delete:3 dump:3 list:3 load:2 modify:1 ping:4 reconfigure:4 remove:3 rollup:2 show:3 shutdown:4 update:3 version:4";

  private final EmulatedCluster cluster;
  private final ClusterView view;

  public Sacctmgr(EmulatedCluster cluster) {
    this.cluster = cluster;
    view = cluster.view();
  }

  @Override
  public int run(Call call) {
    Arguments arguments = OPTIONS.parse(call.arguments());
    if (Options.answerAbout(call, arguments, view, TABLE)) {
      return 0;
    } else if (!view.hasAccounting()) {
      throw new CommandFailure(
          1,
          "You are not running a supported accounting_storage plugin\nOnly 'accounting_storage/slurmdbd' is supported.");
    }
    return Prompt.run(cluster, call, arguments.operands(), words -> run(call, arguments, words));
  }

  private int run(Call call, Arguments arguments, List<String> words) {
    String verb = Options.keyword(words.get(0), VERBS);
    if (verb.equals("ping") && arguments.has("json")) {
      return JsonOption.print(
          cluster, call, arguments.value("json").orElse(""), SlurmJson::databasePings);
    } else if (verb.equals("ping")) {
      String host = view.cluster().settings().text("AccountingStorageHost", "localhost");
      call.println("slurmdbd(primary) at " + host + " is " + (view.isDatabaseUp() ? "UP" : "DOWN"));
      return view.isDatabaseUp() ? 0 : 1;
    }
    Options.requireDatabase(call, view);
    List<String> rest = words.subList(1, words.size());
    switch (verb) {
      case "" -> throw new CommandFailure(1, "invalid keyword: " + words.get(0));
      case "version" -> call.println("slurm " + view.release());
      case "list", "show" -> {
        return new Listing(cluster, call, arguments, rest).print();
      }
      default -> throw refusal(call, verb, rest);
    }
    return 0;
  }

  /** An ordinary user is refused in Slurm's words. */
  private CommandFailure refusal(Call call, String verb, List<String> rest) {
    boolean adds = verb.equals("add") || verb.equals("create");
    boolean changes = List.of("modify", "update", "delete", "remove").contains(verb);
    String entity = rest.isEmpty() ? "" : Options.keyword(rest.get(0), Listing.ENTITIES);
    boolean ownDefaults =
        changes
            && entity.equals("users")
            && rest.stream().anyMatch(word -> word.matches("(?i)default[aw].*"));
    if (Privileges.isAdministrator(cluster)
        || entity.isEmpty()
        || ownDefaults
        || !(adds || changes)) {
      return CommandFailure.unsupported("sacctmgr", verb);
    }
    String denied = "Only admins/operators/coordinators can add accounts";
    if (adds) {
      return new CommandFailure(
          1,
          switch (entity) {
            case "accounts", "acct" -> " error: " + denied;
            case "users" ->
                " error: Problem adding user associations: Access/permission denied ("
                    + denied
                    + ")";
            default ->
                " Problem adding " + entity.replace("qos", "QOS") + ": Access/permission denied";
          });
    }
    return unprivileged(call);
  }

  static CommandFailure unprivileged(Call call) {
    return call.failure(
        1,
        "Your user doesn't have privilege to perform this action\n Error with request: Access/permission denied");
  }
}
