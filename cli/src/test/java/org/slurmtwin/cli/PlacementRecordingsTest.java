package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays recordings of real Slurm, made with tools/lab/record-placement, through the command. */
class PlacementRecordingsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "placement.jsonl, 26.05",
    "placement.jsonl, 24.11",
    "placement-topologies.jsonl, 26.05"
  })
  void answersAsSlurmDid(String recordings, String release) throws IOException {
    assertThat(differences(recordings, release)).isEmpty();
  }

  /** These episodes seek out rare combinations, and some of those are not modelled. */
  @ParameterizedTest
  @ValueSource(strings = {"26.05", "24.11"})
  void differsOnlyWhereThatIsKnown(String release) throws IOException {
    List<String> known =
        lines("placement-differences.txt").stream()
            .filter(line -> line.startsWith(release))
            .map(line -> line.substring(release.length()).strip())
            .toList();

    assertThat(differences("placement-more.jsonl", release)).containsOnlyKeys(known);
  }

  private List<String> lines(String resource) throws IOException {
    List<String> lines = Resources.readLines(Resources.getResource(getClass(), resource), UTF_8);
    assertThat(lines).isNotEmpty();
    return lines;
  }

  private Map<String, String> differences(String recordings, String release) throws IOException {
    Map<String, String> differences = new TreeMap<>();
    for (String line : lines(recordings)) {
      JsonNode episode = JSON.readTree(line);
      String difference = episode.path("fatal").has(release) ? "" : play(episode, release);
      if (!difference.isEmpty()) {
        differences.put(episode.get("name").asText(), difference);
      }
    }
    return differences;
  }

  /** Returns the first difference, or an empty text. */
  private String play(JsonNode episode, String release) throws IOException {
    Path files = Files.createDirectory(folder.resolve(episode.get("name").asText()));
    for (Map.Entry<String, JsonNode> file : episode.get("files").properties()) {
      Files.writeString(files.resolve(file.getKey()), file.getValue().asText());
    }
    var input = new StringBuilder();
    episode.get("steps").forEach(step -> input.append(step.get("options").asText()).append('\n'));

    Cli run =
        Cli.runWithInput(
            input.toString(),
            "place",
            "--conf",
            files.resolve("slurm.conf"),
            "--slurm-version",
            release);

    List<String> answers = run.out().lines().toList();
    assertThat(answers).as(run.err()).hasSize(episode.get("steps").size());
    for (int at = 0; at < answers.size(); at++) {
      JsonNode step = episode.get("steps").get(at);
      JsonNode real = step.has(release) ? step.get(release) : step.get("26.05");
      JsonNode ours =
          ((ObjectNode) JSON.readTree(answers.get(at)))
              .without(List.of("reason", "gres", "gpu_indexes"));
      if (!ours.equals(real)) {
        return step.get("options").asText() + " gave " + ours + ", not " + real;
      }
    }
    return "";
  }
}
