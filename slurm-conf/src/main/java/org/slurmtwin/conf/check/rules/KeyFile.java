package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.Settings;

final class KeyFile implements Rule.OfHost {
  private static final String NAME = "key-file";
  private static final String MUNGE_KEY = "/etc/munge/munge.key";

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning(NAME)
        .why(
            """
            With --host: a key that authentication needs is absent, empty, open to others, or \
            not SlurmUser's. slurmctld stops on all of these for slurm.key and the JWT key. No \
            key is read.\
            """)
        .bad(
            """
            AuthAltTypes=auth/jwt
            AuthAltParameters=jwt_key=/no/such/jwt.key
            """)
        .good("AuthType=auth/none");
  }

  @Override
  public void check(Config config, Host host, Findings findings) {
    String user = config.fields().text("SlurmUser", "root");
    Fields fields = config.fields();
    if (fields.lists("AuthType", "auth/slurm") || fields.lists("CredType", "cred/slurm")) {
      String set = config.sources().beside("slurm.jwks").toString();
      String key = host.lacks(set) ? config.sources().beside("slurm.key").toString() : set;
      fault(key, user, host)
          .ifPresent(
              fault -> findings.fatal(NAME, config.spanOf("AuthType"), fault).fix(advice(user)));
    }
    Settings jwt = config.cluster().settings().options("AuthAltParameters");
    if (fields.lists("AuthAltTypes", "auth/jwt") && (jwt.has("jwt_key") || !jwt.has("jwks"))) {
      String key =
          jwt.text("jwt_key", config.globals().effective("StateSaveLocation") + "/jwt_hs256.key");
      fault(key, user, host)
          .ifPresent(
              fault ->
                  findings.fatal(NAME, config.spanOf("AuthAltTypes"), fault).fix(advice(user)));
    }
    if (config.globals().effective("AuthType").equals("auth/munge")) {
      fault(MUNGE_KEY, "munge", host)
          .ifPresent(
              fault ->
                  findings
                      .warning(NAME, config.spanOf("AuthType"), fault)
                      .label("munged needs it, unless it is told of another")
                      .fix(advice("munge")));
    }
    String dbd = config.sources().beside("slurmdbd.conf").toString();
    String dbdUser =
        config.dbd().map(file -> file.fields().text("SlurmUser", "root")).orElse("root");
    host.file(dbd)
        .filter(file -> file.isOpenToOthers() || !file.owner().equals(dbdUser))
        .ifPresent(
            file ->
                findings
                    .warning(
                        NAME,
                        SourceText.of(dbd, "").span(0, 0),
                        "slurmdbd wants its file owned by " + dbdUser + " and closed to others")
                    .fix("run chown " + dbdUser + " and chmod 600 on it"));
  }

  private static Optional<String> fault(String path, String user, Host host) {
    if (host.lacks(path)) {
      return Optional.of(brief(path) + " does not exist");
    }
    return host.file(path)
        .flatMap(
            file -> {
              if (file.isOpenToOthers()) {
                return Optional.of(path + " is open to others, with mode " + file.mode());
              } else if (!file.mayBeReadBy(user)) {
                return Optional.of(
                    path + " belongs to " + file.owner() + ", so " + user + " cannot read it");
              }
              return file.size() == 0 ? Optional.of(path + " is empty") : Optional.empty();
            });
  }

  private static String advice(String user) {
    return "give it random bytes, the owner " + user + " and mode 600";
  }
}
