package org.slurmtwin.live.cloud.internal;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;

/** azslurm's autoscale.json. What azslurm has no key for stands under {@code slurmtwin}. */
public final class AutoscaleConfig {
  private static final ImmutableList<String> KEYS =
      ImmutableList.of(
          "cloud",
          "act",
          "policy",
          "slurm_cluster_name",
          "script_reasons",
          "state_dir",
          "timeout",
          "settle",
          "password_file",
          "ca_file",
          "keep_alive_conf",
          "commands",
          "arrays",
          "topology");
  private static final long DAY = 86_400;

  /** How a topology file follows the VMs; {@code whenOff} is stay, remove, or a leaf or block. */
  public record Following(Path file, String name, String whenOff) {}

  private final Path file;
  private final Source source;
  private final Tree all;
  private final Tree own;
  private final boolean commands;
  private final boolean acts;
  private final boolean verifies;
  private final boolean terminatesZombies;
  private final String policy;
  private final long timeout;
  private final long settle;
  private final long period;
  private final Map<String, ArraySettings> arrays = new LinkedHashMap<>();

  private AutoscaleConfig(Path file, Source source, Findings findings) {
    this.file = file;
    this.source = source;
    all = Tree.json(source).expect(Tree.Kind.RECORD, "autoscale.json", findings);
    own = all.get("slurmtwin").allowOnly("slurmtwin", KEYS, findings);
    commands = choice(own.get("cloud"), findings, "cyclecloud", "command").equals("command");
    policy = choice(own.get("policy"), findings, "resilient", "azslurm");
    acts = flag(own.get("act"), commands, findings);
    verifies = flag(all.get("verify_certificates"), true, findings);
    terminatesZombies =
        flag(all.get("return-to-idle").get("terminate-zombie-nodes"), false, findings);
    timeout = own.get("timeout").whole("timeout", 1, DAY, findings).orElse(commands ? 60 : 30);
    settle =
        own.get("settle").whole("settle", 0, DAY, findings).orElse(GuardSettings.DEFAULT_SETTLE);
    period =
        Math.max(
            1,
            all.get("azslurmd").get("sleep_time").whole("sleep_time", 0, DAY, findings).orElse(15));
    own.get("arrays")
        .expect(Tree.Kind.RECORD, "arrays", findings)
        .fields()
        .forEach(
            (name, keys) -> arrays.put(name, ArraySettings.read(name, keys, commands, findings)));
    for (Tree reason : own.get("script_reasons").oneOrMany()) {
      if (reason.text().isBlank()) {
        findings.fatal(
            "bad-value",
            reason.place(),
            "this would match every reason, a person's too",
            "give the words with which your script's reason begins");
      }
    }
    require(all, "cluster_name", findings);
    if (own.get("topology").isPresent()) {
      require(
          own.get("topology").allowOnly("topology", List.of("file", "name", "when_off"), findings),
          "file",
          findings);
    }
    if (commands) {
      Tree programs =
          own.get("commands")
              .allowOnly("commands", List.of("start", "stop", "list", "retry"), findings);
      Stream.of("start", "stop", "list").forEach(name -> require(programs, name, findings));
      programs.fields().forEach((name, words) -> words.expect(Tree.Kind.LIST, name, findings));
      require(own, "arrays", findings);
      ArraySettings.refuseOverlaps(arrays.values(), findings);
    } else {
      require(all, "url", findings);
      require(all, "username", findings);
      if (!own.get("password_file").isPresent()) {
        require(all, "password", findings);
      }
    }
    if (!all.get("include").oneOrMany().isEmpty()) {
      findings.warn(
          "include",
          all.get("include").place(),
          "included files are not read",
          "move their keys into this file");
    }
    findings.throwIfFatal();
  }

  /** Reports every fault of the file at once. */
  public static AutoscaleConfig read(Path file, Consumer<String> warnings) throws IOException {
    var findings = new Findings(warning -> warnings.accept(warning.message()));
    return new AutoscaleConfig(file, Source.read(file), findings);
  }

  private static void require(Tree parent, String key, Findings findings) {
    Tree value = parent.get(key);
    if (value.text().isBlank() && value.items().isEmpty() && value.fields().isEmpty()) {
      findings.fatal(
          "missing-value",
          value.place(),
          key + " is missing or empty",
          "add it; docs/autoscaler.md has an example");
    }
  }

  /** The first of the choices is the default. */
  private static String choice(Tree value, Findings findings, String... choices) {
    if (value.isPresent() && !List.of(choices).contains(value.text())) {
      findings.fatal(
          "bad-value",
          value.place(),
          "'" + value.text() + "' is not known here",
          Findings.choose(value.text(), List.of(choices)));
    }
    return value.isPresent() ? value.text() : choices[0];
  }

  static boolean flag(Tree value, boolean fallback, Findings findings) {
    return value.isPresent() ? choice(value, findings, "true", "false").equals("true") : fallback;
  }

  public Provider provider(Consumer<String> warnings) throws IOException {
    return commands
        ? new CommandCloud(this)
        : new CycleCloud(this, new CycleCloudHttp(this, warnings, Duration.ofSeconds(1)));
  }

  public String cluster() {
    return all.get("cluster_name").text().strip();
  }

  /** The ClusterName that goes with it: the one given, or else the one that azslurm would write. */
  public String slurmCluster() {
    String given = own.get("slurm_cluster_name").text().strip();
    return Ascii.toLowerCase(given.isEmpty() ? cluster().replaceAll("[^a-zA-Z0-9-]", "-") : given);
  }

  public boolean belongsTo(String clusterName) {
    return Ascii.equalsIgnoreCase(clusterName, slurmCluster())
        || (!own.get("slurm_cluster_name").isPresent()
            && Ascii.equalsIgnoreCase(clusterName, cluster()));
  }

  /** If not, every command only says what it would do. */
  public boolean acts() {
    return acts;
  }

  public Autoscaler policy() {
    if (policy.equals("resilient")) {
      return Autoscaler.resilient();
    }
    return terminatesZombies ? Autoscaler.azslurmTerminatingZombies() : Autoscaler.azslurm();
  }

  /** With {@code zombiesToo}, as if terminate-zombie-nodes were true. */
  public GuardSettings guards(boolean zombiesToo) {
    return new GuardSettings(
        zombiesToo || terminatesZombies ? Safeguards.TERMINATE_ZOMBIES : Safeguards.ALL,
        settle,
        own.get("script_reasons").oneOrMany().stream().map(Tree::text).toList());
  }

  /** Seconds that a listing may lag behind a start or a stop. */
  public long settle() {
    return settle;
  }

  /** Seconds between the daemon's passes. */
  public long period() {
    return period;
  }

  public Optional<Path> stateDir() {
    return path(own.get("state_dir"));
  }

  /** azslurm's config_dir, which both controllers share, or else this file's folder. */
  public Path configDir() {
    return path(all.get("config_dir")).orElse(resolve("."));
  }

  /** The file that carries SuspendExcNodes over a restart of slurmctld. */
  public Optional<Path> keepAliveConf() {
    return path(own.get("keep_alive_conf"))
        .or(
            () ->
                path(all.get("config_dir"))
                    .map(folder -> folder.resolve("keep_alive.conf"))
                    .filter(Files::exists));
  }

  public Optional<Following> following() {
    Tree keys = own.get("topology");
    String whenOff = keys.get("when_off").text();
    return path(keys.get("file"))
        .map(
            found ->
                new Following(
                    found, keys.get("name").text(), whenOff.isEmpty() ? "stay" : whenOff));
  }

  /** Returns the file as JSON, with the defaults filled in and the secrets taken out. */
  public String effective() {
    Map<String, Object> filled = Redaction.withoutSecrets(own);
    filled.putAll(
        ImmutableMap.of(
            "cloud",
            commands ? "command" : "cyclecloud",
            "act",
            acts,
            "policy",
            policy,
            "slurm_cluster_name",
            slurmCluster(),
            "timeout",
            timeout,
            "settle",
            settle));
    stateDir().ifPresent(folder -> filled.put("state_dir", folder));
    Map<String, Object> whole = Redaction.withoutSecrets(all);
    if (!commands) {
      whole.put("verify_certificates", verifies);
    }
    whole.put("slurmtwin", filled);
    return JsonWriter.indented(whole);
  }

  Source source() {
    return source;
  }

  Tree azslurm(String key) {
    return all.get(key);
  }

  Tree own(String key) {
    return own.get(key);
  }

  Map<String, ArraySettings> arrays() {
    return arrays;
  }

  boolean verifiesCertificates() {
    return verifies;
  }

  Duration timeout() {
    return Duration.ofSeconds(timeout);
  }

  Optional<Path> path(Tree value) {
    if (value.text().indexOf(0) >= 0) {
      throw value.place().refusal("bad-value", "this is no path", "remove its NUL character");
    }
    return Optional.of(value.text()).filter(text -> !text.isEmpty()).map(this::resolve);
  }

  private Path resolve(String path) {
    return file.toAbsolutePath().resolveSibling(path).normalize();
  }
}
