package org.slurmtwin.conf;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.model.SlurmVersion;

/** What real slurmctld did with each set of files; see tools/lab/record-conf. */
public final class Recordings {
  private Recordings() {}

  /** One set of files on one release. */
  public record Case(String name, Map<String, String> files, SlurmVersion version, JsonNode real) {
    public boolean starts() {
      return real.get("starts").asBoolean();
    }
  }

  /** Leaves out the cases that depend on the host ("fault"), or are not copied ("quirk"). */
  public static List<Case> read(String resource, SlurmVersion version) throws IOException {
    List<Case> cases = new ArrayList<>();
    var mapper = new ObjectMapper();
    try (InputStream in = Recordings.class.getResourceAsStream("/" + resource)) {
      for (JsonNode line : mapper.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll()) {
        if (!line.has("fault") && !line.has("quirk") && line.get("slurm").has(version.toString())) {
          Map<String, String> files = new LinkedHashMap<>();
          line.get("files")
              .properties()
              .forEach(file -> files.put(file.getKey(), file.getValue().asText()));
          cases.add(
              new Case(
                  line.get("name").asText(),
                  files,
                  version,
                  line.get("slurm").get(version.toString())));
        }
      }
    }
    return cases;
  }

  /** Returns the folders of real sites' files, and skips the test without them. */
  public static List<Path> publicSets() throws IOException {
    String data = System.getenv("SLURMTWIN_DATA");
    assumeTrue(
        data != null && Files.isDirectory(Path.of(data, "conf")), "needs $SLURMTWIN_DATA/conf");
    try (Stream<Path> sets = Files.list(Path.of(data, "conf"))) {
      return sets.filter(Files::isDirectory).sorted().toList();
    }
  }

  public static JsonNode expected(Path publicSet) throws IOException {
    return new ObjectMapper().readTree(publicSet.resolve("expected.json").toFile());
  }
}
