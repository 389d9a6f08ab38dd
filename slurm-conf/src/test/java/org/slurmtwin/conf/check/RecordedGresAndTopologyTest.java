package org.slurmtwin.conf.check;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmtwin.conf.Recordings;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;

/** Holds the checker to what real slurmctld and slurmd did with each set of files. */
class RecordedGresAndTopologyTest {
  /** These are about the rest of the small slurm.conf that the cases share. */
  private static final Set<String> BESIDE_THE_POINT =
      Set.of(
          "no-real-memory",
          "no-default-memory",
          "power-saving-off",
          "cloud-nodes-stay-down",
          "short-resume-timeout");

  private static final Pattern LOGS_BAD_TOPOLOGY = Pattern.compile("Ignoring children|No blocks");
  private static final Pattern DETECTS = Pattern.compile("(?m)^AutoDetect=(nvidia|full)$");

  @ParameterizedTest
  @EnumSource(names = {"V24_11", "V26_05"})
  void fatalMeansThatSlurmctldDidNotStart(SlurmVersion version) throws IOException {
    List<String> wrong = new ArrayList<>();
    for (String recording : List.of("conf-gres.jsonl", "conf-topology.jsonl")) {
      List<Recordings.Case> cases = Recordings.read(recording, version);
      assertThat(cases).isNotEmpty();
      for (Recordings.Case recorded : cases) {
        List<Diagnostic> found = findings(recorded);
        if (found.stream().anyMatch(Diagnostic::isFatal) == recorded.starts()) {
          wrong.add(describe(recorded, found));
        }
      }
    }

    assertThat(String.join("\n", wrong)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"V24_11", "V26_05"})
  void warnsOfEveryLostNodeAndOfNothingThatSlurmIsContentWith(SlurmVersion version)
      throws IOException {
    List<Recordings.Case> cases = Recordings.read("conf-gres.jsonl", version);
    Map<String, JsonNode> byName =
        cases.stream().collect(toMap(Recordings.Case::name, Recordings.Case::real));
    List<String> wrong = new ArrayList<>();
    for (Recordings.Case recorded : cases) {
      // A cloud node's state was read before it had registered, so its fixed twin's stands in.
      JsonNode fixed = byName.get(recorded.name().replaceFirst("^cloud", "fixed"));
      if (!recorded.starts() || fixed == null) {
        continue;
      }
      JsonNode slurmd = fixed.get("slurmd");
      List<Diagnostic> found = findings(recorded);
      boolean stops = !slurmd.get("starts").asBoolean();
      boolean drained = !stops && !slurmd.get("State").asText().equals("IDLE");
      boolean logged =
          !recorded.real().get("messages").isEmpty() || !slurmd.get("messages").isEmpty();
      // The recording machine has no GPU to detect, which the files cannot tell.
      boolean byHardware = drained && found.isEmpty() && detects(recorded);
      boolean saysStops = found.stream().anyMatch(one -> one.label().startsWith("slurmd stops"));
      // Such a node is idle, with half of the four that it was given.
      drained |= slurmd.path("Gres").asText().equals("bw:a:2");
      boolean right =
          stops
              ? !found.isEmpty()
              : !saysStops
                  && (drained ? !found.isEmpty() || byHardware : found.isEmpty() || logged);
      if (!right) {
        wrong.add(describe(recorded, found));
      }
    }

    assertThat(String.join("\n", wrong)).isEmpty();
  }

  /**
   * The simulator drains a node by this count, so it must be Slurm's, and none where Slurm has
   * none.
   */
  @ParameterizedTest
  @EnumSource(names = {"V24_11", "V26_05"})
  void aNodeMissesTheGpusThatSlurmFoundMissing(SlurmVersion version) throws IOException {
    Pattern tooFew =
        Pattern.compile("gres/gpu count reported lower than configured \\((\\d+) < (\\d+)\\)");
    List<String> wrong = new ArrayList<>();
    int drained = 0;
    for (Recordings.Case recorded : Recordings.read("conf-gres.jsonl", version)) {
      JsonNode slurmd = recorded.real().path("slurmd");
      if (!recorded.name().startsWith("fixed")
          || !slurmd.path("starts").asBoolean()
          || detects(recorded)) {
        continue;
      }
      long missing =
          SlurmConf.reader()
              .version(version)
              .lenient()
              .parse(recorded.files())
              .cluster()
              .nodes()
              .stream()
              .filter(node -> node.name().equals(slurmd.get("node").asText()))
              .findFirst()
              .orElseThrow()
              .spec()
              .missingGpus();
      var reason = tooFew.matcher(slurmd.path("Reason").asText());
      boolean found = reason.find();
      // A copy that names no device cannot tell what the node has.
      long real =
          found && recorded.files().getOrDefault("gres.conf", "").contains("File")
              ? Long.parseLong(reason.group(2)) - Long.parseLong(reason.group(1))
              : 0;
      drained += real > 0 ? 1 : 0;
      if (missing != real && (found || slurmd.get("State").asText().equals("IDLE"))) {
        wrong.add(recorded.name() + ": " + missing + ", not " + real);
      }
    }

    assertThat(String.join("\n", wrong)).isEmpty();
    assertThat(drained).isGreaterThan(2);
  }

  private static boolean detects(Recordings.Case recorded) {
    String text = recorded.files().getOrDefault("gres.conf", "");
    return DETECTS.matcher(text).find() && !text.contains("off");
  }

  @ParameterizedTest
  @EnumSource(names = {"V24_11", "V26_05"})
  void switchesAndBlocksHaveTheNodesThatSlurmGaveThem(SlurmVersion version) throws IOException {
    int compared = 0;
    for (Recordings.Case recorded : Recordings.read("conf-topology.jsonl", version)) {
      Map<String, Set<String>> real = new HashMap<>();
      for (JsonNode row : recorded.real().path("topology")) {
        boolean leaf = row.has("SwitchName") && row.get("Level").asInt() == 0;
        if (leaf || row.has("BlockName")) {
          String nodes = row.path("Nodes").asText().replace("(null)", "");
          real.put(
              row.get(leaf ? "SwitchName" : "BlockName").asText(),
              Set.copyOf(Hostlist.parse(nodes).names()));
        }
      }
      if (!real.isEmpty()) {
        SlurmConf conf = SlurmConf.reader().version(version).parse(recorded.files());
        Map<String, Hostlist> ours = conf.cluster().topologies().get(0).units();
        assertThat(Maps.transformValues(ours, nodes -> Set.copyOf(nodes.names())))
            .as(recorded.name())
            .containsAllEntriesOf(real);
        compared++;
      }
      if (recorded.starts()
          && !LOGS_BAD_TOPOLOGY.matcher(recorded.real().get("messages").toString()).find()) {
        assertThat(findings(recorded))
            .as(recorded.name())
            .noneMatch(one -> one.rule().equals("bad-topology"));
      }
    }

    assertThat(compared).isGreaterThan(5);
  }

  private static List<Diagnostic> findings(Recordings.Case recorded) {
    return Checker.of(recorded.version()).check(recorded.files()).diagnostics().stream()
        .filter(one -> !BESIDE_THE_POINT.contains(one.rule()))
        .toList();
  }

  private static String describe(Recordings.Case recorded, List<Diagnostic> found) {
    return recorded.name()
        + ": "
        + found.stream().map(one -> one.rule() + " " + one.message()).toList();
  }
}
