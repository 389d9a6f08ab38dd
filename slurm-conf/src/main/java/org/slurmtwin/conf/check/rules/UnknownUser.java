package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.setting.Setting;

final class UnknownUser implements Rule.OfHost {
  private static final String NAME = "unknown-user";

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning(NAME)
        .why(
            """
            With --host: SlurmUser or SlurmdUser is no user here, which stops every daemon, or \
            AllowGroups names no group.\
            """)
        .bad("SlurmUser=nosuchuser")
        .good("SlurmUser=root");
  }

  @Override
  public void check(Config config, Host host, Findings findings) {
    for (String key : List.of("SlurmUser", "SlurmdUser")) {
      config
          .fields()
          .get(key)
          .filter(user -> !host.hasUser(user.value()))
          .ifPresent(
              user ->
                  findings
                      .fatal(NAME, user.span(), "there is no user " + quote(user.value()))
                      .fix("create it, with the same number on every host"));
    }
    for (PartitionLine line : config.partitions()) {
      for (Setting groups : line.fields().get("AllowGroups").stream().toList()) {
        groups.items().stream()
            .filter(group -> !group.equalsIgnoreCase("ALL") && !host.hasGroup(group))
            .forEach(
                group ->
                    findings
                        .warning(
                            NAME, groups.pair().spanOf(group), "there is no group " + quote(group))
                        .fix("create it, or take it out"));
      }
    }
  }
}
