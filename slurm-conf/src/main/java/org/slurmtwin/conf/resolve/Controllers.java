package org.slurmtwin.conf.resolve;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

/** Checks that the cluster has a name, and controllers that Slurm can tell apart. */
final class Controllers {
  static final String ASSUMED_CLUSTER = "cluster";

  private static final String ASSUMED_HOST = "ctl";
  private static final Pattern FORM = Pattern.compile("[^()]*(\\([^()]*\\))?");

  private Controllers() {}

  static void requireNames(Globals globals, Span file, Findings findings) {
    if (globals.fields().text("ClusterName", "").isEmpty()) {
      findings
          .fatal("missing-key", file, "ClusterName is not set")
          .fix("add a line such as ClusterName=" + ASSUMED_CLUSTER)
          .workaround("taken as " + ASSUMED_CLUSTER);
    }
    if (globals.controllers().isEmpty()) {
      findings
          .fatal("missing-key", file, "SlurmctldHost is not set")
          .fix("add SlurmctldHost= with the controller's host name")
          .workaround("taken as " + ASSUMED_HOST);
    }
  }

  /** Returns the host names, the primary first. */
  static List<String> hosts(Globals globals, Findings findings) {
    Set<String> hosts = new LinkedHashSet<>();
    for (Setting controller : globals.controllers()) {
      if (!FORM.matcher(controller.value()).matches()) {
        findings
            .fatal("bad-value", controller.span(), controller + " is no controller")
            .fix("write name or name(address)");
      } else if (!hosts.add(Globals.hostOf(controller))) {
        findings
            .fatal("defined-twice", controller.span(), controller + " is listed twice")
            .unsafeFix("remove this line", controller.pair().removal());
      }
    }
    return hosts.isEmpty() ? List.of(ASSUMED_HOST) : List.copyOf(hosts);
  }
}
