package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.topology.placement.Placer;
import org.slurmtwin.topology.placement.Placer.Answer;
import org.slurmtwin.topology.placement.cluster.JobResources;

/**
 * Plays the recordings of real Slurm that end jobs, and that show which cores and GPUs a job got. A
 * refusal is compared without its words, since the parser has its own.
 */
class DeviceRecordingsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern INDEXES = Pattern.compile("\\(IDX:([-,\\d]+)\\)");
  private static final Pattern SHARES = Pattern.compile("\\(((?:\\d+/\\d+,?)+)\\)");

  @ParameterizedTest
  @CsvSource({"devices, 26.05", "devices, 24.11", "options, 26.05", "options, 24.11"})
  void differsOnlyWhereThatIsKnown(String recordings, String release) throws IOException {
    Map<String, String> differences = new TreeMap<>();
    for (String line : lines("placement-" + recordings + ".jsonl")) {
      play(JSON.readTree(line), release, differences);
    }

    assertThat(differences)
        .containsOnlyKeys(
            lines("placement-" + recordings + "-differences.txt").stream()
                .filter(line -> line.startsWith(release))
                .map(line -> line.substring(release.length()).strip())
                .toList());
  }

  private List<String> lines(String resource) throws IOException {
    return Resources.readLines(Resources.getResource(getClass(), resource), UTF_8);
  }

  /**
   * Unless its steps are alone, an episode ends at its first difference, as the rest follow from
   * it.
   */
  private static void play(JsonNode episode, String release, Map<String, String> differences) {
    Map<String, String> files = new HashMap<>();
    episode
        .get("files")
        .properties()
        .forEach(file -> files.put(file.getKey(), file.getValue().asText()));
    Cluster cluster =
        SlurmConf.reader().version(SlurmVersion.parse(release)).parse(files).cluster();
    var placer = new Placer(cluster);
    boolean alone = episode.has("alone");
    Map<Integer, Answer.Runs> running = new HashMap<>();
    for (int at = 0; at < episode.get("steps").size(); at++) {
      JsonNode step = episode.get("steps").get(at);
      if (step.has("release")) {
        Optional.ofNullable(running.remove(step.get("release").asInt())).ifPresent(placer::release);
        continue;
      }
      Answer answer = place(placer, step.get("options").asText());
      JsonNode real = step.has(release) ? step.get(release) : step.get("26.05");
      Geometry shape = cluster.nodes().get(0).spec().geometry();
      boolean bySocket =
          files.get("gres.conf").contains("Cores=")
              || files.get("slurm.conf").contains("CR_Socket");
      String ours = describe(answer, shape, real.has("ids"), bySocket);
      String theirs = describe(real, shape, bySocket);
      if (!ours.equals(theirs)) {
        differences.put(
            episode.get("name").asText() + ":" + at,
            step.get("options").asText() + " gave " + ours + ", not " + theirs);

        if (!alone) {
          return;
        }
      }
      if (answer instanceof Answer.Runs job && alone) {
        placer.release(job);
      } else if (answer instanceof Answer.Runs job) {
        running.put(at, job);
      }
    }
  }

  private static Answer place(Placer placer, String options) {
    try {
      return placer.place(Sbatch.parse(options));
    } catch (CommandLineException e) {
      return new Answer.Rejected(String.valueOf(e.getMessage()));
    }
  }

  private static String describe(Answer answer, Geometry shape, boolean detail, boolean bySocket) {
    if (!(answer instanceof Answer.Runs runs)) {
      return answer instanceof Answer.Waits ? "waits" : "refused";
    }
    var job = (JobResources) runs.allocation();
    List<Object> parts = new ArrayList<>(List.of(runs.nodes()));
    for (int k = 0; k < job.size(); k++) {
      parts.add(List.of(job.heldCpus(k), job.memoryMb(k), job.gpus(k)));
      if (detail) {
        parts.add(job.gpuIndexes(k));
      }
      for (int socket = 0; detail && bySocket && socket < shape.sockets(); socket++) {
        parts.add(
            job.heldCpus(k) == shape.cpus()
                ? shape.coresPerSocket()
                : job.parts().coresOn(k, socket));
      }
    }
    return parts.toString();
  }

  private static String describe(JsonNode real, Geometry shape, boolean bySocket) {
    if (!real.has("nodelist")) {
      return real.get("result").asText();
    }
    List<Object> parts = new ArrayList<>(List.of(real.get("nodelist").asText()));
    for (int k = 0; k < real.get("cpus").size(); k++) {
      parts.add(
          List.of(real.get("cpus").get(k), real.get("memory").get(k), real.get("gpus").get(k)));
      if (real.has("ids")) {
        parts.add(gpuIndexes(real.get("gres").get(k).asText()));
      }
      for (int socket = 0; real.has("ids") && bySocket && socket < shape.sockets(); socket++) {
        int first = socket * shape.coresPerSocket();
        parts.add(
            shape
                .coresOfCpus(real.get("ids").get(k).asText())
                .get(first, first + shape.coresPerSocket())
                .cardinality());
      }
    }
    return parts.toString();
  }

  /** Reads {@code gpu:2(IDX:0-1)} and {@code shard:3(0/4,3/4)}. */
  private static List<Integer> gpuIndexes(String gres) {
    Matcher shares = SHARES.matcher(gres);
    if (shares.find()) {
      String[] each = shares.group(1).split(",", -1);
      return IntStream.range(0, each.length)
          .filter(gpu -> !each[gpu].startsWith("0/"))
          .boxed()
          .toList();
    }
    return INDEXES
        .matcher(gres)
        .results()
        .flatMap(match -> Hostlist.parse("[" + match.group(1) + "]").names().stream())
        .map(Integer::valueOf)
        .sorted()
        .toList();
  }
}
