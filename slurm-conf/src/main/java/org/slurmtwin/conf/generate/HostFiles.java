package org.slurmtwin.conf.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.internal.Behavior;

/** Writes what hosts need besides Slurm's own files: users, daemons' options and job scripts. */
final class HostFiles {
  private static final int CONTROLLER_PORT = 6817;

  private final Target target;
  private final Map<String, ConfigFile> files = new LinkedHashMap<>();

  HostFiles(Target target) {
    this.target = target;
  }

  Map<String, ConfigFile> files() {
    users();

    String port =
        ExtraConfig.of(target.options())
            .value("SlurmctldPort")
            .orElse("")
            .replaceFirst("\\D.*", "");
    String server =
        target.isOn(SlurmOption.CONFIGLESS)
            ? "--conf-server " + servers(port.isEmpty() ? "" + CONTROLLER_PORT : port)
            : "";
    boolean hasSackd = target.version().has(Behavior.HAS_AUTH_SLURM);
    if (target.usesSlurmAuth() || (hasSackd && !server.isEmpty())) {
      defaults("sackd", "login hosts", "SACKD_OPTIONS", server);
    }
    if (!server.isEmpty()) {
      defaults("slurmd", "compute nodes", "SLURMD_OPTIONS", server);
    }
    if (target.isOn(SlurmOption.REST_ENABLED)) {
      defaults("slurmrestd", "controllers", "SLURMRESTD_OPTIONS", "-a rest_auth/jwt");
    }
    for (NodeArray array : target.cluster().arrays()) {
      if (array.kind() == NodeArray.Kind.KUBERNETES) {
        array.buckets().forEach(bucket -> podScript(array, bucket, server));
      }
    }
    files.putAll(jobScripts(target));
    return files;
  }

  private String servers(String port) {
    return target.controllers().stream()
        .map(Target::addressOf)
        .map(address -> (address.contains(":") ? "[" + address + "]" : address) + ":" + port)
        .collect(joining(","));
  }

  private void defaults(String daemon, String hosts, String variable, String options) {
    files.put(
        "default/" + daemon,
        Text.generated("Copy to /etc/default/" + daemon + " on " + hosts + ".")
            .set(variable, '"' + options + '"')
            .plain());
  }

  private void users() {
    Text text = Text.generated("Copy to /etc/sysusers.d on every host, and run systemd-sysusers.");
    Map<String, String> userById = new LinkedHashMap<>();
    user(text, userById, SlurmOption.SLURM_USER, SlurmOption.SLURM_UID, SlurmOption.SLURM_GID);
    if (!target.usesSlurmAuth()) {
      user(text, userById, SlurmOption.MUNGE_USER, SlurmOption.MUNGE_UID, SlurmOption.MUNGE_GID);
    }
    if (target.isOn(SlurmOption.REST_ENABLED)) {
      user(text, userById, SlurmOption.REST_USER, SlurmOption.REST_UID, SlurmOption.REST_GID);
    }
    files.put("sysusers.d/slurm.conf", text.plain());
  }

  private void user(
      Text text, Map<String, String> userById, SlurmOption name, SlurmOption uid, SlurmOption gid) {
    String user = target.text(name);
    String rival = userById.putIfAbsent(target.text(uid), user);
    if (rival != null) {
      target.refuse(
          "users-clash",
          rival + " and " + user + " both have the id " + target.text(uid),
          "change " + uid.key());
    }
    text.line("g " + user + " " + target.text(gid))
        .line("u " + user + " " + target.text(uid) + ":" + target.text(gid));
  }

  /** Without sizes a pod would register its whole host's, so they are stated. */
  private void podScript(NodeArray array, Bucket bucket, String server) {
    NodeShape shape = bucket.shape();
    String node = "Feature=" + String.join(",", array.features()) + PartitionFiles.resources(shape);
    String script =
        script("pod.sh")
            .replace("@NODE@", node)
            .replace("@SERVER@", server.isEmpty() ? "" : " " + server);
    files.put(
        "kubernetes/" + bucket.namePrefix() + "slurmd.sh",
        new ConfigFile(script, ConfigFile.Kind.SCRIPT));
  }

  /** Returns the scripts that slurmd runs before and after each job. */
  static Map<String, ConfigFile> jobScripts(Target target) {
    Map<String, ConfigFile> scripts = new LinkedHashMap<>();
    String imexNodes = imexPatterns(target);
    for (String stage : List.of("prolog", "epilog")) {
      if (!imexNodes.isEmpty()) {
        String text = script("imex-" + stage + ".sh").replace("@NODES@", imexNodes);
        scripts.put(stage + ".d/50-imex.sh", new ConfigFile(text, ConfigFile.Kind.SCRIPT));
      }
      if (target.checksHealth()) {
        String text =
            script("health.sh").replace("@PROGRAM@", target.text(SlurmOption.HEALTH_PROGRAM));
        scripts.put(stage + ".d/90-health.sh", new ConfigFile(text, ConfigFile.Kind.SCRIPT));
      }
    }
    return scripts;
  }

  /** Returns shell patterns for "partition/node". Dynamic nodes may have any name. */
  private static String imexPatterns(Target target) {
    return target.cluster().arrays().stream()
        .flatMap(
            array ->
                array.buckets().stream()
                    .filter(Bucket::imex)
                    .map(
                        bucket ->
                            array.isListed()
                                ? "*/" + bucket.namePrefix() + "+([0-9])"
                                : array.partition() + "/*"))
        .distinct()
        .collect(joining(" | "));
  }

  private static String script(String name) {
    try {
      return Resources.toString(requireNonNull(HostFiles.class.getResource(name), name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
