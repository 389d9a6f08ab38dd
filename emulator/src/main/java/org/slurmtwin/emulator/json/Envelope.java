package org.slurmtwin.emulator.json;

import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.view.ClusterView;

/** What follows the body in every document: {@code meta}, {@code errors} and {@code warnings}. */
public final class Envelope {
  private final int version;
  private final String daemon;
  private final List<String> command;
  private final List<Object> errors = new ArrayList<>();
  private final List<Object> warnings = new ArrayList<>();

  private Envelope(int version, String daemon, List<String> command) {
    this.version = version;
    this.daemon = daemon;
    this.command = command;
  }

  /** For slurmrestd's answer on behalf of {@code slurmctld} or {@code slurmdbd}. */
  public static Envelope ofDaemon(String daemon, int version) {
    return new Envelope(version, daemon, List.of());
  }

  static Envelope ofCommand(List<String> words, int version) {
    return new Envelope(version, "", words);
  }

  /** {@code number} and {@code error} are Slurm's error code and its text. */
  public void addError(String description, int number, String error, String source) {
    errors.add(error(description, number, error, source));
  }

  public static Object error(String description, int number, String error, String source) {
    return object(
        "description", description, "error_number", number, "error", error, "source", source);
  }

  public void addWarning(String description, String source) {
    warnings.add(object("description", description, "source", source));
  }

  /** Returns the whole document. */
  public Map<String, Object> around(Map<String, Object> body, EmulatedCluster cluster) {
    Map<String, Object> document = new LinkedHashMap<>(body);
    document.putAll(object("meta", meta(cluster), "errors", errors, "warnings", warnings));
    return document;
  }

  private Map<String, Object> meta(EmulatedCluster cluster) {
    ClusterView view = cluster.view();
    String release = view.release();
    List<String> parts = Splitter.on('.').splitToList(release);
    return new Fields(version)
        .put("plugin.type", daemon.isEmpty() ? "" : "openapi/" + daemon)
        .put("plugin.name", daemon.isEmpty() ? "" : "Slurm OpenAPI " + daemon)
        .put("plugin.data_parser", "data_parser/v0.0." + version)
        .put("plugin.accounting_storage", view.hasAccounting() ? "accounting_storage/slurmdbd" : "")
        .put("client.source", "")
        .put("client.user", cluster.user().name())
        .put("client.group", cluster.user().group())
        .put("command", command)
        .put("slurm.version.major", parts.get(0))
        .put("slurm.version.micro", parts.get(2))
        .put("slurm.version.minor", parts.get(1))
        .put("slurm.release", release)
        .put("slurm.cluster", view.cluster().name())
        .toMap();
  }
}
